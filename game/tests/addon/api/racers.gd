extends RefCounted
## Racers that answer a trial's questions, in 3D and in 2D.


class Solid:
	extends Node3D
	var mount := &""
	var is_grounded := false

	func get_mount() -> StringName:
		return mount

	func is_on_floor() -> bool:
		return is_grounded

	func get_run_attachment(_steps: int) -> Dictionary:
		return {"kind": "keys", "version": 1, "bytes": PackedByteArray([7])}


class Flat:
	extends Node2D
	var mount := &""
	var is_grounded := false

	func get_mount() -> StringName:
		return mount

	func is_on_floor() -> bool:
		return is_grounded
