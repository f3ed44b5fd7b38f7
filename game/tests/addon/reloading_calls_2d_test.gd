extends "reloading_calls_test.gd"
## The same tests in 2D.


func _init() -> void:
	is_3d = false
