"""Equal trees are one object, and a node knows what is below it."""

import copy
import dataclasses
import pickle
import weakref

import pytest

from lecturekit.notation import tree as t
from lecturekit.notation.reading import read
from lecturekit.notation.walking import children, contains, free_names, substitute

x, n, k = map(t.Symbol, "xnk")


def test_equal_trees_are_one_object_however_they_are_made():
    tree = read(r"\sum_{k=1}^{n} x^k")
    assert tree is t.Sum(t.Power(x, k), k, upper=n, lower=t.ONE)
    assert tree is dataclasses.replace(t.Sum(x, k, t.ONE, n), body=t.Power(x, k))
    assert tree is pickle.loads(pickle.dumps(tree))
    assert tree is copy.deepcopy(tree)
    assert t.Apply("f", (x,)) is t.Apply("f", (x,), indexed=False)


def test_trees_differ_by_their_kind_and_by_every_field():
    assert t.Sum(x, k, t.ONE, n) != t.Product(x, k, t.ONE, n)
    assert t.Symbol("e") != t.Constant("e")
    assert read("1.0") != read("1")


def test_a_node_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        x.name = "y"


@pytest.mark.parametrize(
    ("values", "named"), [((x,), {}), ((x, n, k), {}), ((x, n), {"base": k}), ((x,), {"power": n})]
)
def test_wrong_fields_are_refused(values, named):
    with pytest.raises(TypeError, match="Power takes base, exponent"):
        t.Power(*values, **named)


def test_a_tree_that_nothing_uses_is_freed_to_its_leaves():
    tree = t.Negate(t.Add((t.Symbol("unused"), x)))
    leaf = weakref.ref(tree.operand.terms[0])
    assert leaf() is not None
    del tree
    assert leaf() is None


def test_a_dummy_is_bound_in_the_body_but_not_in_the_limits():
    assert free_names(t.Sum(t.Power(x, k), k, t.ONE, n)) == {"x", "n"}
    tree = t.Sum(k, k, t.ONE, k)
    assert free_names(tree) == {"k"}
    assert children(tree) == (k, t.ONE, k)
    assert substitute(tree, {"k": n}) == t.Sum(k, k, t.ONE, n)


def test_a_dummy_does_not_capture_what_is_put_in():
    renamed = t.Symbol("k'")
    found = substitute(t.Sum(t.Power(x, k), k, t.ONE, n), {"x": k})
    assert found == t.Sum(t.Power(k, renamed), renamed, t.ONE, n)


def test_a_part_is_found_by_its_kind_or_a_wider_one():
    tree = read(r"1 + \sum_{k=1}^{n} x")
    assert contains(tree, t.Sum)
    assert contains(tree, t.Power, t.Binder)
    assert not contains(tree, t.Product, t.Power)


@pytest.mark.parametrize(
    ("latex", "bracketed"),
    [
        (r"x^2 + x \Big|_{x=0}^{1}", r"[x^2 + x]_{x=0}^{1}"),
        (r"a + x^2 - x \Big|_{x=0}^{1}", r"a + [x^2 - x]_{x=0}^{1}"),
        (r"x^2 + (x \Big|_{x=0}^{1})", r"x^2 + [x]_{x=0}^{1}"),
        (r"x^2 + [x]_{x=0}^{1} + x \Big|_{y=0}^{1}", r"x^2 + [x]_{x=0}^{1} + [x]_{y=0}^{1}"),
    ],
)
def test_only_a_bare_evaluation_bar_reaches_back(latex, bracketed):
    assert read(latex) == read(bracketed)
