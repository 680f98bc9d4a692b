#!/usr/bin/env bash
# Installs lecturekit as an instructor would, outside the checkout, and uses it there.
# With no argument it builds a wheel and installs that. Otherwise give a git URL: git+file://…
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

python3 -m venv venv
pip=(venv/bin/python -m pip --quiet --disable-pip-version-check)
source="${1:-}"
if [ -z "$source" ]; then
  "${pip[@]}" wheel --no-deps --wheel-dir . "$root"
  source="$(echo lecturekit-*.whl)"
fi
"${pip[@]}" install --no-compile --constraint "$root/constraints.txt" "$source"
PATH="$scratch/venv/bin:$PATH"

lecturekit new "my course"
cd "my course"
lecturekit build
test -s site/book.pdf
python -m doctest docs/chapters/*.md
lecturekit check docs -f mkdocs.yml --strict

printf '%s\n' '<!-- given a > 0 -->' '$$(a + 1)^2 = a^2 + 1$$' > slip.md
if lecturekit check slip.md > report.txt; then
  echo "A false equation was accepted." >&2
  exit 1
fi
grep '^slip.md:2: refuted' report.txt
