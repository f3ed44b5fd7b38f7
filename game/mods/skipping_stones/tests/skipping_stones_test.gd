extends ModTestCase


func slow_test_it_is_raced_with_techniques_by_touch_alone() -> void:
	await check_a_run_with(&"boost", Controls.Device.TOUCH)


func slow_test_it_is_raced_with_techniques_by_gamepad_alone() -> void:
	await check_a_run_with(&"boost", Controls.Device.GAMEPAD)
