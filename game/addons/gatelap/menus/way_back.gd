extends CanvasLayer
## Leads from a level back to the [TimeTrialLevelSelect] that loaded it, by a key or a button.

const Actions := preload("actions.gd")
const Nodes := preload("nodes.gd")
const GROUP := &"time_trial_way_back"
## The height of a view in which the button has its own size.
const DESIGN_HEIGHT := 720.0

## The scene that holds the level select.
var menu_scene := ""
## The scenes in which it is offered even if they have no trial when they are loaded.
var level_scenes := PackedStringArray()

var _scene_id := 0

@onready var _button: Button = Nodes.find(self, "Button", Button)


func _ready() -> void:
	add_to_group(GROUP)
	Actions.add_menu_action()
	_button.text = Actions.with_key(tr(_button.text), Actions.MENU)
	_button.pressed.connect(go_back)
	get_viewport().size_changed.connect(_fit)
	_fit()
	hide()


## The game may go on to a loading screen or a title of its own, where the button has no place.
func _process(_delta: float) -> void:
	var scene := get_tree().current_scene
	if scene and scene.get_instance_id() != _scene_id:
		_scene_id = scene.get_instance_id()
		visible = scene.scene_file_path in level_scenes or holds_a_trial(scene)


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(Actions.MENU):
		get_viewport().set_input_as_handled()
		go_back()


func go_back() -> void:
	get_tree().paused = false
	Engine.time_scale = 1.0
	get_tree().change_scene_to_file(menu_scene)
	queue_free()


func _fit() -> void:
	var size := get_viewport().get_visible_rect().size
	var factor := size.y / DESIGN_HEIGHT
	# A window with few pixels needs the button larger to be read. A stretched one does not.
	if get_window().content_scale_mode != Window.CONTENT_SCALE_MODE_CANVAS_ITEMS:
		factor = maxf(factor, sqrt(factor))
	var frame: Control = Nodes.find(self, "Frame", Control)
	scale = Vector2.ONE * factor
	frame.set_anchors_preset(Control.PRESET_TOP_LEFT)
	frame.size = size / factor


static func holds_a_trial(scene: Node) -> bool:
	for kind: String in ["TimeTrial3D", "TimeTrial2D"]:
		if scene.is_class(kind) or scene.find_children("*", kind, true, false):
			return true
	return false
