extends "check_recorded_test.gd"
## The same tests with a TimeTrial2D.


func _init() -> void:
	is_flat = true
