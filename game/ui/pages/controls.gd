extends Page
## Each action, with a button that waits for its new key.


func _ready() -> void:
	# Larger text needs wider rows.
	%Actions.columns = 6 if Style.get_text_scale() == 1.0 else 4
	for action in game.controls.get_actions():
		_add_row(action)
	%Hint.visible = not game.menus.rebinding.is_empty()
	on_press(%Reset, _reset)


func _add_row(action: Action) -> void:
	var label := Label.new()
	label.text = action.title
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	label.size_flags_horizontal = SIZE_EXPAND_FILL
	%Actions.add_child(label)
	var key := game.controls.name_of(action.id, Controls.Device.KEYBOARD)
	var pad := game.controls.name_of(action.id, Controls.Device.GAMEPAD)
	var button := Button.new()
	button.text = "Press it" if game.menus.rebinding == action.id else "%s · %s" % [key, pad]
	button.theme_type_variation = &"SmallButton"
	button.custom_minimum_size = Vector2(196, 54)
	# It lets a finger scroll the list.
	button.mouse_filter = MOUSE_FILTER_PASS
	on_press(button, _wait_for.bind(action.id))
	%Actions.add_child(button)


func _wait_for(action: StringName) -> void:
	game.menus.rebinding = action
	game.menus.refresh()


func _reset() -> void:
	game.controls.reset()
	game.menus.refresh()
