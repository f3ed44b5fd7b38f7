extends RefCounted
## Finds the nodes of a menu scene, which its designer may have moved or deleted.

const _STAND_INS := "_StandIns"


## The node with that name under [param under]. If there is none of class [param kind], it is a
## hidden stand-in, so that the menu works without it.
static func find(under: Node, name: String, kind: Variant) -> Variant:
	var node := under.find_child(name, true, false)
	if is_instance_of(node, kind):
		return node
	if node:
		push_warning("%s in %s is of the wrong class, so it is not used." % [name, under.name])
	var holder: Control = under.get_node_or_null(_STAND_INS)
	if not holder:
		holder = Control.new()
		holder.name = _STAND_INS
		holder.hide()
		under.add_child(holder, false, Node.INTERNAL_MODE_BACK)
	var stand_in: Node = kind.new()
	holder.add_child(stand_in)
	return stand_in


## A copy of a row, added after the others beside it.
static func copy_row(sample: Control) -> Control:
	var row: Control = sample.duplicate()
	sample.get_parent().add_child(row)
	return row
