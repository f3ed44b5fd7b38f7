extends RefCounted
## Finds a game's own HUD along the edges of the screen, and moves the default panels clear of it.

## The shares of the screen's width that a panel takes, by its anchor.
const COLUMNS: Dictionary[float, Vector2] = {
	0.0: Vector2(0.0, 0.3), 0.5: Vector2(0.4, 0.6), 1.0: Vector2(0.75, 1.0)
}
## Only what lies wholly within this share of the top or the bottom counts.
const EDGE := 0.3
## Anything wider than this share is a backdrop or a bar, which no move would clear.
const WIDEST := 0.6
const GAP := 8.0
## With fewer of the layout's pixels in height, the clock and the notice would reach the racer.
const LOW_SCREEN := 480.0
## The notice's place on a usual screen and on a low one, as shares of the height.
const USUAL_NOTICE := 0.21
const LOW_NOTICE := 0.68

## Every HUD in a viewport asks at the same frame, so the search is shared.
static var _found: Array[Rect2] = []
static var _found_in := 0
static var _found_at := -1


## The game's own readouts and buttons, in shares of the viewport.
static func find(view: Viewport) -> Array[Rect2]:
	if _found_in == view.get_instance_id() and _found_at == Engine.get_process_frames():
		return _found
	_found_in = view.get_instance_id()
	_found_at = Engine.get_process_frames()
	_found = []
	var to_shares := Transform2D.IDENTITY.scaled(Vector2.ONE / view.get_visible_rect().size)
	for control: Control in view.find_children("*", "Control", true, false):
		if control.get_viewport() == view and _is_readout(control):
			var to_screen := control.get_global_transform_with_canvas()
			var rect := to_shares * to_screen * Rect2(Vector2.ZERO, control.size)
			if rect.size.x <= WIDEST:
				_found.append(rect)
	return _found


## Moves each panel of a layout away from its edge, past whatever is there. [param screen] is the
## whole viewport, in the layout's coordinates.
static func clear(layout: Control, neighbours: Array[Rect2], screen: Rect2) -> void:
	for panel in layout.get_children():
		if not panel is Container or panel.anchor_left not in COLUMNS:
			continue
		var column := COLUMNS[panel.anchor_left]
		var is_at_bottom: bool = panel.anchor_top == 1.0
		var shift := 0.0
		for rect in neighbours:
			if rect.end.x < column.x or rect.position.x > column.y:
				continue
			if is_at_bottom and rect.position.y > 1.0 - EDGE and rect.position.y < 1.0:
				var top := screen.position.y + rect.position.y * screen.size.y
				shift = minf(shift, top - GAP - layout.size.y)
			elif panel.anchor_top < EDGE and rect.end.y < EDGE:
				shift = maxf(shift, screen.position.y + rect.end.y * screen.size.y + GAP)
		panel.offset_top = shift
		panel.offset_bottom = shift


## On a low screen, moves the default HUD's clock to the right and its notice below the middle.
static func clear_middle(layout: Control, screen: Rect2) -> void:
	var is_low := screen.size.y < LOW_SCREEN
	var clock: Control = layout.get_node_or_null(^"ClockPanel")
	if clock:
		clock.grow_horizontal = (
			Control.GROW_DIRECTION_BEGIN if is_low else Control.GROW_DIRECTION_BOTH
		)
		for side: Side in [SIDE_LEFT, SIDE_RIGHT]:
			clock.set_anchor(side, 1.0 if is_low else 0.5, true)
	var notice: Control = layout.get_node_or_null(^"NoticePanel")
	if notice:
		for side: Side in [SIDE_TOP, SIDE_BOTTOM]:
			notice.set_anchor(side, LOW_NOTICE if is_low else USUAL_NOTICE, true)


static func _is_readout(control: Control) -> bool:
	var layer := control.get_canvas_layer_node()
	if layer is TimeTrialHud or not control.is_visible_in_tree():
		return false
	# Outside a layer, a control moves with the world of a 2D game.
	if not layer and control.get_viewport().get_camera_2d():
		return false
	# A Godot that is built without its advanced controls has no RichTextLabel.
	if control is Label or control.is_class("RichTextLabel") or control is TextureRect:
		return true
	return (
		control is BaseButton or control is Range or control is Panel or control is PanelContainer
	)
