"""The alignment program as the paper states it, on CP-SAT: the measure of the fast model."""

from collections.abc import Iterator

from ortools.sat.python import cp_model

from constraints.graph import Graph, Tree

PRECISION = 10**6  # CP-SAT takes whole numbers only.


def solutions(graph: Graph) -> Iterator[Tree]:
    """Yield the trees of a graph in order of score."""
    model = cp_model.CpModel()
    nodes, edges = range(graph.root), range(len(graph.score))
    alpha = [model.new_bool_var(f"alpha{node}") for node in nodes]
    beta = [model.new_bool_var(f"beta{edge}") for edge in edges]
    depth = [model.new_int_var(0, graph.root, f"depth{node}") for node in nodes]

    for covering in graph.coverage().T:
        model.add_at_most_one(alpha[node] for node in nodes if covering[node])
    model.add_exactly_one(beta[edge] for edge in (graph.parent == graph.root).nonzero()[0])
    for node in nodes:
        model.add(sum(beta[edge] for edge in (graph.child == node).nonzero()[0]) == alpha[node])
    for slot, node in enumerate(graph.owner):
        children = sum(beta[edge] for edge in (graph.slot == slot).nonzero()[0])
        model.add(children >= int(graph.least[slot]) * alpha[node])
        model.add(children <= int(graph.most[slot]) * alpha[node])
    for edge, parent, child in zip(edges, graph.parent, graph.child, strict=True):
        if parent != graph.root:
            model.add_implication(beta[edge], alpha[parent])
            model.add(depth[child] > depth[parent]).only_enforce_if(beta[edge])
    model.maximize(sum(round(graph.score[edge] * PRECISION) * beta[edge] for edge in edges))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    while solver.solve(model) == cp_model.OPTIMAL:
        tree = tuple(edge for edge in edges if solver.value(beta[edge]))
        yield tree
        model.add_bool_or(~beta[edge] if edge in tree else beta[edge] for edge in edges)
