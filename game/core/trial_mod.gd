class_name TrialMod
extends Mod
## A mod that holds a time trial, in a child named Trial with a child named Hud.

@export var title := ""
## Its place in the course picker, which has three to a row.
@export var order := 100
## It opens when the player holds this many [Ladder] medals.
@export var medals_needed := 0
## Its own medals count toward opening others.
@export var counts_medals := true
## A medal here brings the ending.
@export var is_finale := false
## The techniques that it teaches, each with the number of gates after which its lesson is shown.
@export var teaches: Dictionary[StringName, int] = {}
## Granted for the first gold or author medal.
@export var reward := ""
## What the player is told then.
@export var reward_text := ""
## The light that it is raced in: one of [constant Hour.IDS].
@export var hour := &"noon"
## The gate before which the cover picture of the docs is taken, or -1 if this trial is not on it.
@export var cover_gate := -1

## What the latest finish has opened, for the results.
var news := ""
## Whoever is being raced, or null.
var rival: Rival
var cast := GhostCast.new(self)
var steps := NextSteps.new(self)

var _medals_at_start := 0

@onready var trial: TimeTrial3D = $Trial
## A [CourseMod] has one only while it is in play.
@onready var hud: TimeTrialHud = get_node_or_null(^"Trial/Hud")


func _ready() -> void:
	trial.racer = game.player
	trial.restart_requested.connect(_restart_player)
	trial.respawn_requested.connect(_respawn_player)
	trial.started.connect(_on_started)
	trial.finished.connect(_on_finished)
	game.coach.watch(trial)
	game.settings.changed.connect(_update_ghosts)
	game.controls.changed.connect(_fit_hud)
	game.menus.toggled.connect(_show_hud.unbind(1))
	get_viewport().size_changed.connect(_fit_hud)
	choose_ghosts()
	_fit_hud()


func get_fault() -> String:
	return $Trial.get_course_error()


## Does what a player does to enter the trial, up to where the racing begins. Await it.
func enter(_driver: Driver) -> void:
	pass


## Puts the player on its start line, from wherever they are.
func launch() -> void:
	take_play()
	game.world.set_hour(hour)
	trial.restart()


## Makes this the trial that the restart key belongs to, and calls off any other.
func take_play() -> void:
	var other := game.trial_in_play
	if other and other != self:
		other.leave()
	game.trial_in_play = self


## Calls off its attempt, and takes away its results.
func leave() -> void:
	trial.cancel(&"restarted")
	if hud:
		hud.hide_results()
	game.finish_camera.end()
	if rival:
		rival = null
		choose_ghosts()


## Its title in the player's language.
func get_title() -> String:
	return tr(title)


## The start, and then the middle of each gate.
func get_route() -> PackedVector3Array:
	var route := PackedVector3Array([trial.get_start_transform().origin])
	for gate in trial.get_gate_infos():
		if gate.via == 0:
			route.append(gate.transform_3d.origin)
	return route


func take_ghost(ghost: TimeTrialGhost) -> String:
	return "" if trial.add_ghost(ghost) else get_title()


## A trial that rests is not seen, and times nobody.
func set_resting(is_resting: bool) -> void:
	visible = not is_resting
	process_mode = PROCESS_MODE_DISABLED if is_resting else PROCESS_MODE_INHERIT
	trial.notify_teleport()
	_show_hud()


func is_showing_results() -> bool:
	return hud != null and hud.is_showing_results()


## Where the map marks the trial: at the mod's first signpost, or else at the start of the course.
func get_entry_position() -> Vector3:
	for child in get_children():
		if child is Signpost:
			return child.global_position
	return trial.get_start_transform().origin


## The id that the records keep this trial under.
func get_course_id() -> String:
	return trial.get_rules_info().course_id


func get_records() -> TimeTrialRecords:
	return trial.get_records_in_use()


func get_medal() -> TimeTrialMedals.Medal:
	return get_records().get_medal_id(get_course_id())


func get_best_time() -> float:
	return trial.get_best_time()


## A few words for the course picker, under its title.
func get_caption() -> String:
	if is_finite(get_best_time()):
		return TimeTrialResult.format_time(get_best_time())
	return tr("Not raced yet")


func has_reward() -> bool:
	return get_records().has_reward(get_course_id(), reward)


## The medal times and the record, for a sign.
func get_standing() -> String:
	var medals := trial.get_medal_times()
	var times := [medals.gold_time, medals.silver_time, medals.bronze_time]
	var record := tr("No record yet.")
	if is_finite(trial.get_best_time()):
		record = tr("Record: %s.") % TimeTrialResult.format_time(trial.get_best_time())
	var standing := tr("Gold %s, silver %s, limit %s.") % times.map(TimeTrialResult.format_time)
	standing += " " + record
	var author := medals.get_time(TimeTrialMedals.MEDAL_AUTHOR)
	if is_finite(author):
		return tr("Author medal: %s.") % TimeTrialResult.format_time(author) + " " + standing
	return standing


func choose_ghosts() -> void:
	cast.choose()


func get_ghost_path(medal: TimeTrialMedals.Medal) -> String:
	var file := "%s.ghost" % TimeTrialMedals.get_medal_name(medal)
	return trial.course_file.get_base_dir().path_join(file)


func _update_ghosts() -> void:
	if cast.is_out_of_date():
		choose_ghosts()


func _restart_player(pose: Transform3D) -> void:
	_put_player(pose, game.mounts.get(trial.get_rules_info().mount))


func _respawn_player(pose: Transform3D) -> void:
	_put_player(pose, _get_respawn_mount())


func _get_respawn_mount() -> Mount:
	return game.mounts.get(trial.get_rules_info().mount)


func _put_player(pose: Transform3D, mount: Mount) -> void:
	take_play()
	game.overlay.hush()
	hud.hide_results()
	game.finish_camera.end()
	game.player.put(pose.origin, -pose.basis.z, mount)


func _on_started() -> void:
	take_play()
	game.overlay.hush()
	_medals_at_start = game.ladder.count_medals()
	if counts_medals and game.settings.read("last_course") != name:
		game.settings.remember("last_course", String(name))


func _on_finished(result: TimeTrialResult) -> void:
	news = game.ladder.describe_news(_medals_at_start)
	if rival:
		news = (rival.meet(result) + "\n" + news).strip_edges()
	game.finish_camera.begin(result)
	game.music.duck()
	_update_ghosts()
	if not reward or result.medal_id < TimeTrialMedals.MEDAL_GOLD:
		return
	var is_new := get_records().grant_reward(get_course_id(), reward)
	if is_new:
		game.overlay.say(title, reward_text)


func _show_hud() -> void:
	if hud:
		hud.visible = visible and not game.menus.visible and not game.replay


func _fit_hud() -> void:
	if hud:
		hud.margins = game.touch.get_margins()
