extends RefCounted
## Looks for what could make a node behave differently from one run to the next.

## Each sign, with the words in a script that show it.
const WORDS: Dictionary[String, String] = {
	"clock": r"Time\.get_|get_(frames_drawn|process_frames|physics_frames|frames_per_second)",
	"own_random": r"RandomNumberGenerator|randomize\(|Crypto",
	"random": r"\brand[fi]|pick_random|shuffle\(",
	"thread": r"\bThread\b|WorkerThreadPool|load_threaded|HTTPRequest",
	"static": r"\bstatic var\b",
	"idle_timer": r"create_timer\(|create_tween\(",
	"device":
	r"is_(physical_)?key_pressed|is_mouse_button_pressed|InputEventKey|joy_axis|mouse_position",
}

static var _of_scripts: Dictionary[Script, PackedStringArray] = {}


static func of(node: Node, is_autoload: bool) -> PackedStringArray:
	var signs := PackedStringArray(["autoload"] if is_autoload else [])
	# A body is often moved by the script of its parent.
	for mover: Node in [node, node.get_parent()]:
		if mover.get_script():
			signs.append_array(_of_script(mover.get_script()))
			if mover.is_processing():
				signs.append("process")
		for child in mover.get_children():
			signs.append_array(_of_helper(child))
		if node.get_script():
			break
	return signs


static func _of_helper(node: Node) -> PackedStringArray:
	if node is AnimationMixer:
		var idle := AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
		return ["idle_animation"] if node.callback_mode_process == idle else []
	if node is Timer and node.process_callback == Timer.TIMER_PROCESS_IDLE:
		return ["idle_timer"]
	return []


static func _of_script(script: Script) -> PackedStringArray:
	if script not in _of_scripts:
		var code := RegEx.create_from_string("#.*").sub(script.source_code, "", true)
		var signs := PackedStringArray()
		for sign_name in WORDS:
			if RegEx.create_from_string(WORDS[sign_name]).search(code):
				signs.append(sign_name)
		_of_scripts[script] = signs
	return _of_scripts[script]
