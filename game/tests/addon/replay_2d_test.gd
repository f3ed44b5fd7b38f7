extends "replay_test.gd"


func _init() -> void:
	is_2d = true
