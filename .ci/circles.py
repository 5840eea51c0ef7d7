"""Fails if any modules import one another in a circle, even inside a function or only for types."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("riverdelve", "levelgen", cache_dir=None)
imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
circles = []
while True:
    try:
        TopologicalSorter(imports).prepare()
        break
    except CycleError as error:
        circle = error.args[1][::-1]
        circles.append(" imports ".join(circle))
        imports[circle[0]].remove(circle[1])
sys.exit("\n".join(circles) or 0)
