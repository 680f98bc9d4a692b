"""A second opinion on a link, by plain numerical evaluation. It shares no code with lecturekit."""
