class_name TrialMod
extends Mod
## A mod that holds a time trial, in a child named Trial with a child named Hud.

@export var title := ""
## Granted for the first gold or author medal.
@export var reward := ""
## What the player is told then.
@export var reward_text := ""
## The gate before which the cover picture of the docs is taken, or -1 if this trial is not on it.
@export var cover_gate := -1

## The ghost settings that the trial's ghosts were last chosen by.
var _ghost_choices := []

@onready var trial: TimeTrial3D = $Trial
@onready var hud: TimeTrialHud = $Trial/Hud


func _ready() -> void:
	trial.racer = game.player
	trial.restart_requested.connect(_put_player)
	trial.respawn_requested.connect(_put_player)
	trial.started.connect(take_play)
	trial.started.connect(game.overlay.hush)
	trial.finished.connect(_on_finished)
	game.settings.changed.connect(_on_settings_changed)
	game.controls.changed.connect(_fit_hud)
	game.menus.toggled.connect(func(is_open: bool) -> void: hud.visible = not is_open)
	get_viewport().size_changed.connect(_fit_hud)
	choose_ghosts()
	_fit_hud()


func get_fault() -> String:
	return $Trial.get_course_error()


## Does what a player does to enter the trial, up to where the racing begins. Await it.
func enter(_driver: Driver) -> void:
	pass


## Where the map marks the trial: at the mod's first signpost, or else at the start of the course.
func get_entry_position() -> Vector3:
	for child in get_children():
		if child is Signpost:
			return child.global_position
	return trial.get_start_transform().origin


## Makes this the trial that the restart key belongs to, and calls off any other.
func take_play() -> void:
	if game.trial_in_play and game.trial_in_play != self:
		game.trial_in_play.trial.cancel(&"restarted")
		game.trial_in_play.hud.hide_results()
	game.trial_in_play = self


## The id that the records keep this trial under.
func get_course_id() -> String:
	return trial.get_rules_info().course_id


func get_records() -> TimeTrialRecords:
	return trial.get_records_in_use()


func has_reward() -> bool:
	return get_records().has_reward(get_course_id(), reward)


## The medal times and the record, for a sign.
func get_standing() -> String:
	var medals := trial.get_medal_times()
	var times := [roundi(medals.gold_time), roundi(medals.silver_time), roundi(medals.bronze_time)]
	var record := tr("No record yet.")
	if is_finite(trial.get_best_time()):
		record = tr("Record: %s.") % TimeTrialResult.format_time(trial.get_best_time())
	var standing := tr("Gold %d s, silver %d s, limit %d s.") % times + " " + record
	var author := medals.get_time(TimeTrialMedals.MEDAL_AUTHOR)
	if is_finite(author):
		return tr("Author medal: %s.") % TimeTrialResult.format_time(author) + " " + standing
	return standing


func choose_ghosts() -> void:
	_ghost_choices = _read_ghost_choices()
	trial.clear_ghosts()
	var author := trial.course_file.get_base_dir().path_join("author.ghost")
	if game.settings.read("author_ghost"):
		trial.add_ghost(TimeTrialGhost.load_file(author))
	if game.settings.read("friend_ghosts"):
		GhostFolder.add_to(trial)


func _read_ghost_choices() -> Array:
	return [game.settings.read("author_ghost"), game.settings.read("friend_ghosts")]


## Choosing reads every ghost file, so no other setting may cause it.
func _on_settings_changed() -> void:
	if _read_ghost_choices() != _ghost_choices:
		choose_ghosts()


func _put_player(pose: Transform3D) -> void:
	take_play()
	game.overlay.hush()
	hud.hide_results()
	game.player.put(pose.origin, -pose.basis.z, game.mounts.get(trial.get_rules_info().mount))


func _on_finished(result: TimeTrialResult) -> void:
	if not reward or result.medal_id < TimeTrialMedals.MEDAL_GOLD:
		return
	var is_new := get_records().grant_reward(get_course_id(), reward)
	if is_new:
		game.overlay.say(title, reward_text)


func _fit_hud() -> void:
	hud.margins = game.touch.get_margins()
	hud.results_hint = game.controls.fill_in(tr("{restart} for one more try"))
