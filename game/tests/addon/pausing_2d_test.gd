extends "pausing_test.gd"
## The same in 2D.


func _init() -> void:
	is_flat = true
