extends CourseMod
## Whichever built course is being edited or raced. It is in no list of the game's.

## The player has finished editing, or has asked to share.
signal page_wanted(item: Shelf.Item)
signal share_wanted(item: Shelf.Item)

const Editing := preload("editing.gd")
const Shelf := preload("shelf.gd")
## A trial reads its course from a file.
const COURSE_FILE := Shelf.FOLDER + "/racing.toml"

var item: Shelf.Item
var editing: Editing

var _shelf: Shelf
## The text of the course that the trial has.
var _loaded := ""


class Steps:
	extends NextSteps

	func go_on() -> void:
		if mod.item.is_own and mod.item.is_finished():
			mod.share_wanted.emit(mod.item)
		elif not mod.item.is_own and mod.trial.get_best_ghost():
			mod.game.menus.open_share(Parcel.of_ghost(mod))

	func explore() -> void:
		if mod.item.is_own:
			mod.edit(mod.item, Vector3.FORWARD)
		else:
			mod.leave()

	func get_words() -> Dictionary[StringName, String]:
		if mod.item.is_own:
			return {&"next": "Share" if mod.item.is_finished() else "", &"use": "Edit"}
		return {&"next": "Share my ghost" if mod.trial.get_best_ghost() else ""}


func _init(its_game: Game, shelf: Shelf) -> void:
	game = its_game
	name = &"built"
	counts_medals = false
	_shelf = shelf
	steps = Steps.new(self)
	cast.add_medal_ghosts = _add_author_ghost
	_add_trial("")
	editing = Editing.new(game)
	editing.changed.connect(_save)
	editing.done.connect(_finish_editing)
	add_child(editing)


## Makes that the course to race or to edit. With null, there is none.
func choose(chosen: Shelf.Item) -> void:
	leave()
	item = chosen
	if not item and game.trial_in_play == self:
		game.trial_in_play = null


## [param facing] is the way that the player looks if the course has no gate yet.
func edit(chosen: Shelf.Item, facing: Vector3) -> void:
	if game.trial_in_play:
		game.trial_in_play.leave()
	choose(chosen)
	game.trial_in_play = self
	game.world.set_hour(_get_hour())
	game.player.is_bound = true
	_rest_others(true)
	editing.begin(item.course, facing)


func launch() -> void:
	if not item.course.can_race():
		var words := tr("A course needs at least %d gates.") % BuiltCourse.MIN_GATES
		return game.overlay.say("Build", words)
	if editing.course or item.course.get_text() != _loaded:
		leave()
	if _load():
		hour = _get_hour()
		super()


func leave() -> void:
	super()
	if editing.course:
		editing.end()
		game.player.is_bound = false
		_rest_others(false)


func get_title() -> String:
	return item.get_title() if item else ""


## The maker's run is the only one that a built course has, and it races everyone else.
func _add_author_ghost() -> Array[int]:
	var bytes := item.course.get_author_ghost()
	if item.is_own or bytes.is_empty():
		return []
	trial.add_ghost(TimeTrialGhost.from_bytes(bytes))
	return [TimeTrialMedals.MEDAL_AUTHOR]


func _on_finished(result: TimeTrialResult) -> void:
	super(result)
	news = ""
	var counts := item.is_own and not result.is_practice and result.ghost != null
	if counts and item.course.offer_run(result.ghost.to_bytes()):
		news = tr("This run is now the author's, and the course can be shared.")
		_save()


func _get_hour() -> StringName:
	return Hour.IDS[item.course.get_hour() % Hour.IDS.size()]


## Returns whether the trial now has the course. If not, the player has been told why.
func _load() -> bool:
	var text := item.course.get_text()
	if text == _loaded:
		return true
	DirAccess.make_dir_recursive_absolute(Shelf.FOLDER)
	var file := FileAccess.open(COURSE_FILE, FileAccess.WRITE)
	if not file or not file.store_string(text):
		game.overlay.warn(tr("Cannot write to %s.") % ProjectSettings.globalize_path(COURSE_FILE))
		return false
	file.close()
	trial.course_file = COURSE_FILE
	trial.reload_course()
	_loaded = text
	return true


func _save() -> void:
	_shelf.save(item)


func _finish_editing() -> void:
	leave()
	page_wanted.emit(item)
