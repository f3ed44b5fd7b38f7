extends Page
## The settings. Each row of the scene reads and changes its own.


func _ready() -> void:
	%Fullscreen.visible = game.host.can_fill_screen
	on_press(%Controls, game.menus.open.bind(game.menus.pages.controls))
