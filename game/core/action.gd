class_name Action
extends RefCounted
## One input action, with its default bindings. A mod adds its own with
## [method Controls.add_action].

## The name in the [InputMap], in the settings file and in [code]{braces}[/code] in spoken text.
var id: StringName
## What the Controls page calls it. It is translated.
var title: String
## The default physical key.
var key: Key
## The default on a gamepad, as the settings store it: a [enum JoyButton], or an array of a
## [enum JoyAxis] and a direction, which is 1 or -1.
var pad: Variant


func _init(action_id: StringName, action_title: String, to_key: Key, to_pad: Variant) -> void:
	id = action_id
	title = action_title
	key = to_key
	pad = to_pad
