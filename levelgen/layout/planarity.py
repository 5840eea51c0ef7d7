"""Whether a graph can be drawn flat at all."""

from bisect import bisect

from levelgen.geometry import Cell
from levelgen.layout.graph import RoomGraph, listed


def flat_places(graph: RoomGraph) -> list[Cell]:
    """Places for the rooms at which straight links do not cross, or a ValueError that blames a link."""
    import networkx as nx  # slow to import, and most graphs never need it

    numbers = {name: index for index, name in enumerate(graph.rooms)}  # a str's hash differs from run to run
    pairs = [(numbers[first], numbers[second]) for first, second in (link.between for link in graph.links)]
    pairs = pairs[: 3 * len(numbers)]  # more are never flat
    is_flat, embedding = nx.check_planarity(nx.Graph(pairs))
    if is_flat:
        places = nx.combinatorial_embedding_to_pos(embedding) or {0: (0, 0)}
        return [places[room] for room in numbers.values()]
    last = bisect(range(len(pairs)), False, key=lambda end: not nx.is_planar(nx.Graph(pairs[: end + 1])))
    parts = nx.biconnected_components(nx.Graph(pairs[: last + 1]))
    tangle = next(part for part in parts if set(pairs[last]) <= part)
    first, second = graph.links[last].between
    raise ValueError(
        f"the graph is not planar: wherever {listed([name for name in numbers if numbers[name] in tangle])} "
        f"are put, the link between {first!r} and {second!r} must cross another"
    )
