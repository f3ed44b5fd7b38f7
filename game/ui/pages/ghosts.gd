extends Page
## Which ghosts race, and the ways to trade them.


func _ready() -> void:
	%Drop.visible = game.host.takes_drops
	on_press(%Share, game.menus.open.bind(game.menus.pages.own_ghosts))
	on_press(%Paste, game.sharing.paste)
	on_press(%Open, game.sharing.pick, game.host.can_pick_files)
	on_press(%Folder, _show_folder, game.host.can_show_folders)


func _show_folder() -> void:
	OS.shell_show_in_file_manager(GhostFolder.save_own(game))
