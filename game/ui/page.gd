class_name Page
extends Container
## The root of a scene that is one page of the menus. A button named Back leaves it.

## It gets the focus when the page opens. If null, the first button does.
var first_focus: Control
## The world behind it is not dimmed.
var shows_world := false

var game: Game


func _enter_tree() -> void:
	game = Game.of(self)


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and has_node(^"%Back"):
		on_press(%Back, game.menus.back)


## The action is deferred, since it may free the page.
func on_press(button: Button, action: Callable, is_offered := true) -> void:
	button.visible = is_offered
	button.pressed.connect(action, CONNECT_DEFERRED)


## Puts the entries that mods have added to the menus before that button, and like it.
func add_entries_before(button: Button) -> void:
	for entry in game.menus.entries:
		var added: Button = button.duplicate(0)
		added.unique_name_in_owner = false
		added.text = entry.title
		added.icon = entry.icon
		button.add_sibling(added)
		button.get_parent().move_child(added, button.get_index())
		on_press(added, game.menus.open.bind(entry.page))
