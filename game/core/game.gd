class_name Game
extends Node3D
## Brumacosta: the island, the player, the menus, and whatever mods are there.

const CommandLine := preload("command_line.gd")
const OnFoot := preload("../player/on_foot.gd")
const Wayside := preload("../world/wayside.gd")
const WebPage := preload("web_page.gd")
const Welcome := preload("welcome.gd")
const REPLAY_SCENE := "res://ui/hud/replay.tscn"

## Where the mods are looked for, and any to pass over.
var mods_folder := "res://mods"
var mods_left_out := PackedStringArray()
## Begin with the title screen, and pause when the window loses focus.
var is_attended := true

var host := Host.new()
var settings := Settings.new()
var controls := Controls.new(settings)
var pointer_lock := PointerLock.new(self)
var sharing := Sharing.new(self)
var player := Player.new()
var camera := ChaseCamera.new(player, settings)
var finish_camera := FinishCamera.new(self)
var contacts := Contacts.new(player)
var effects := Effects.new(self)
var ambience := Ambience.new(player)
var music := Music.new(self)
var sightline := Sightline.new(self)
var props := CourseProps.new()
var flair := Flair.new(self)
var coach := Coach.new(self)
var ladder := Ladder.new(self)
var world: IslandWorld
var overlay: Overlay
var menus: Menus
var touch: TouchControls
var mods: Dictionary[String, Mod] = {}
var mounts: Dictionary[StringName, Mount] = {}
## The trial that the restart key belongs to: the one last entered.
var trial_in_play: TrialMod
## What the player can wear. A mod may add to it.
var looks := Outfit.all()
## The replay that is open, or null.
var replay: TimeTrialReplay


static func of(node: Node) -> Game:
	while node and node is not Game:
		node = node.get_parent()
	return node


func _ready() -> void:
	var command_line := CommandLine.new(self)
	world = world if world else IslandWorld.new()
	overlay = Overlay.new(self)
	touch = TouchControls.new(self)
	menus = Menus.new(self)
	player.camera = camera
	player.mounts = mounts
	for part: Node in [controls, world, props, player, camera, finish_camera, contacts, effects]:
		add_child(part)
	for part: Node in [
		ambience, music, coach, sightline, flair, overlay, touch, menus, pointer_lock
	]:
		add_child(part)
	world.set_hour(&"morning")
	Wayside.add_sights(self)
	menus.title_closed.connect(Welcome.give.bind(self))
	menus.toggled.connect(func(is_open: bool) -> void: flair.visible = not is_open)
	OnFoot.add_to(self)
	if OS.has_feature("web"):
		add_child(WebPage.new(self))
	settings.changed.connect(_apply_settings)
	_apply_settings()
	_add_signpost()

	var records := TimeTrialRecords.get_default()
	records.problem_found.connect(overlay.warn)
	for problem in records.get_problems() + settings.problems:
		overlay.warn(problem)
	ModLoader.load_all(self)
	settings.changed.connect(_dress_player)
	_dress_player()
	get_window().files_dropped.connect(sharing.files.read)
	if is_attended:
		get_tree().auto_accept_quit = false
		menus.open_title()
	add_child(command_line)


func _process(_delta: float) -> void:
	var size := 0.42 + 0.03 * player.get_height_above_ground()
	world.cast_shadow(player.rider.position, minf(size, 1.0))
	camera.trails_player = controls.device != Controls.Device.KEYBOARD and is_racing()


func _physics_process(_delta: float) -> void:
	player.can_swim = not is_racing()


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		quit()
	elif not is_attended or not menus:
		return
	elif what == NOTIFICATION_WM_GO_BACK_REQUEST:
		menus.take_back_key()
	elif what in [NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_APPLICATION_PAUSED]:
		menus.pause()
	elif what == NOTIFICATION_WM_WINDOW_FOCUS_OUT and host.is_web:
		menus.pause()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"use") and get_usable():
		get_usable().used.emit()
	elif event.is_action_pressed(&"restart") and trial_in_play:
		take_step(&"restart")
	elif event.is_action_pressed(&"next") and is_showing_results():
		take_step(&"next")
	elif event.is_action_pressed(&"use") and is_showing_results():
		take_step(&"use")
	elif event.is_action_pressed(&"respawn") and is_showing_results():
		take_step(&"respawn")
	elif event.is_action_pressed(&"respawn") and trial_in_play:
		trial_in_play.trial.respawn()
	else:
		return
	get_viewport().set_input_as_handled()


## Closes the menus, and puts the player on that trial's start line.
func race(mod: TrialMod) -> void:
	menus.close()
	mod.launch()


## Does what one of the buttons of the results does, by the action that goes with it.
func take_step(action: StringName) -> void:
	match action:
		&"restart":
			trial_in_play.launch()
		&"next":
			trial_in_play.steps.go_on()
		&"respawn":
			_open_replay()
		&"map":
			menus.open_map()
		&"use":
			trial_in_play.steps.explore()


## What the use action would use now, or null. Nothing can be used in a race, from a mount that is
## in the air, or from one that does not allow it.
func get_usable() -> Usable:
	if is_racing() or player.is_bound or player.is_held:
		return null
	if player.mount and not (player.mount.allows_use and player.is_on_floor()):
		return null
	return Usable.nearest(get_tree(), player.global_position)


func is_racing() -> bool:
	if not trial_in_play:
		return false
	# Many ask this at every frame, and the state is far cheaper than the whole progress.
	var state := trial_in_play.trial.get_state_id()
	return state == TimeTrialProgress.STATE_RACING or state == TimeTrialProgress.STATE_COUNTDOWN


func is_showing_results() -> bool:
	return trial_in_play != null and trial_in_play.is_showing_results()


## The look that the player has chosen, if their medals have opened it.
func get_look() -> Outfit:
	for look in looks:
		if look.id == settings.read("look") and ladder.has_look(look):
			return look
	return looks[0]


## The seconds by which waves roll and sails turn, in play or in a replay.
func get_prop_time() -> float:
	if replay:
		return trial_in_play.trial.get_rules_info().countdown + replay.time
	return player.get_prop_time()


## In the order of the course picker.
func get_trials() -> Array[TrialMod]:
	var trials: Array[TrialMod] = []
	trials.assign(mods.values().filter(func(mod: Mod) -> bool: return mod is TrialMod))
	trials.sort_custom(func(a: TrialMod, b: TrialMod) -> bool: return a.order < b.order)
	return trials


func is_filling_screen() -> bool:
	return get_window().mode == Window.MODE_FULLSCREEN


func fill_screen(is_full: bool) -> void:
	if is_full != is_filling_screen():
		get_window().mode = Window.MODE_FULLSCREEN if is_full else Window.MODE_WINDOWED


func quit(code := 0) -> void:
	await silence()
	if not host.is_web:
		get_tree().quit(code)


## Stops every sound and lets the mixer drop it, since one that plays at exit is reported as a leak.
func silence() -> void:
	process_mode = PROCESS_MODE_DISABLED
	for part: Node in [ambience, music]:
		part.process_mode = PROCESS_MODE_DISABLED
	music.halt()
	for kind: String in ["AudioStreamPlayer", "AudioStreamPlayer3D"]:
		for sound in find_children("*", kind, true, false):
			sound.call(&"stop")
	if DisplayServer.get_name() != "headless" and not host.is_web:
		OS.delay_msec(150)
		await get_tree().process_frame


func _open_replay() -> void:
	replay = TimeTrialReplay.open(trial_in_play.trial, [], load(REPLAY_SCENE))
	if not replay:
		return
	effects.hide()
	replay.closed.connect(effects.show)
	replay.closed.connect(func() -> void: replay = null)


func _apply_settings() -> void:
	var is_high: bool = settings.read("quality") == "high"
	TranslationServer.set_locale(settings.read("language"))
	get_viewport().msaa_3d = Viewport.MSAA_4X if is_high else Viewport.MSAA_DISABLED
	world.set_quality(is_high)
	Style.set_text_size(settings.read("text_size"))
	for bus: String in ["Master", "Music", "Effects", "Ambience"]:
		AudioServer.set_bus_volume_linear(
			AudioServer.get_bus_index(bus), settings.read(bus.to_lower() + "_volume")
		)
	# A browser fills the screen only on a click, so there the setting is not kept.
	if is_attended and host.can_fill_screen and not host.is_web:
		fill_screen(settings.read("fullscreen"))


func _dress_player() -> void:
	player.rider.wear(get_look())


func _add_signpost() -> void:
	var signpost := Signpost.new()
	signpost.title = "Brumacosta\nstraight ahead"
	signpost.position = Vector3(-45.0, 0.0, 176.0)
	signpost.rotation.y = 0.3
	var directions := (
		"Follow the path to the village. The meadow lies west of it, "
		+ "and Caleta Salobre east. {map} opens the map."
	)
	signpost.used.connect(overlay.say.bind("Brumacosta", directions))
	add_child(signpost)
