# Written by `wrapwright learn` from the examples in wrapper.yaml. Change those, not this.
# Each voter names the nodes on its path that its tree accepts, and the node with the most weight is taken.

version: 1
learnedFrom:
  patterns: 882f80b1f505f158
  snapshots: {}
patterns: {}
