extends CourseMod
## The course of the day, which is made from the date in UTC when it is first wanted.
##
## [code]-- --date YYYY-MM-DD[/code] on the command line picks another day.

const FOLDER := "user://daily"
const ID_PREFIX := "daily-"

## Returns today's date. The tests replace it.
var get_today := Time.get_date_string_from_system.bind(true)

## The date that the trial's course is for.
var _date := ""
## The date whose files a thread is making, that thread's task, and what it has made.
var _date_in_hand := ""
var _task := -1
var _made := {}


func _ready() -> void:
	super()
	var date := Game.CommandLine.option("--date")
	if date:
		get_today = func() -> String: return date
	game.menus.toggled.connect(_prepare.unbind(1))
	set_process(false)


func _process(_delta: float) -> void:
	if WorkerThreadPool.is_task_completed(_task):
		_finish_task()


func _exit_tree() -> void:
	_finish_task()


func get_fault() -> String:
	return ""


## Another try is on the same course, even after midnight.
func launch() -> void:
	if is_in_play() or _load(get_today.call()):
		super()


func get_course_id() -> String:
	return ID_PREFIX + (_date if is_in_play() else get_today.call())


func get_best_time() -> float:
	return get_records().get_best_time(get_course_id())


func get_caption() -> String:
	return super() if is_finite(get_best_time()) else get_course_id().trim_prefix(ID_PREFIX)


func _add_trial(_course_file: String) -> void:
	super("")


## Makes today's course ahead of need, where there is a thread to make it on.
func _prepare() -> void:
	var today: String = get_today.call()
	if not game.is_attended or _task >= 0 or today == _date or is_in_play():
		return
	if not DailyCourse.is_date(today):
		return
	if _has_files(today):
		_load(today)
	elif OS.has_feature("threads") and today != _date_in_hand:
		_date_in_hand = today
		_task = WorkerThreadPool.add_task(func() -> void: _made = DailyCourse.make(today))
		process_mode = PROCESS_MODE_ALWAYS
		set_process(true)


func _finish_task() -> void:
	if _task < 0:
		return
	WorkerThreadPool.wait_for_task_completion(_task)
	_task = -1
	set_process(false)
	process_mode = PROCESS_MODE_INHERIT
	if _write(_date_in_hand, _made) and not is_in_play():
		_load(_date_in_hand)


## Returns whether the trial now has that day's course. If not, the player has been told why.
func _load(date: String) -> bool:
	_finish_task()
	if date == _date:
		return true
	if not DailyCourse.is_date(date):
		game.overlay.warn(tr("%s is no date. Write one as 2027-01-31.") % date)
		return false
	if _has_files(date):
		trial.course_file = _path_of(date, "course.toml")
	# A file that was cut short or edited is made again.
	if not _has_files(date) or trial.get_course_error():
		if not _write(date, DailyCourse.make(date)):
			var folder := ProjectSettings.globalize_path(FOLDER)
			game.overlay.warn(tr("The daily course cannot be written to %s.") % folder)
			return false
		trial.course_file = _path_of(date, "course.toml")
		trial.reload_course()
	_date = date
	hour = Hour.IDS[date.right(2).to_int() % Hour.IDS.size()]
	_remove_other_days(date)
	return true


func _path_of(date: String, file: String) -> String:
	return FOLDER.path_join(date).path_join(file)


func _has_files(date: String) -> bool:
	return FileAccess.file_exists(_path_of(date, "course.toml"))


func _write(date: String, files: Dictionary) -> bool:
	if not DirAccess.dir_exists_absolute(FOLDER) and FileAccess.file_exists(FOLDER):
		return false
	DirAccess.make_dir_recursive_absolute(FOLDER.path_join(date))
	for file: String in files:
		var opened := FileAccess.open(_path_of(date, file), FileAccess.WRITE)
		if not opened or not opened.store_buffer(files[file]):
			return false
	return not files.is_empty()


## Any day's files can be made again. Its records stay.
func _remove_other_days(today: String) -> void:
	for date in DirAccess.get_directories_at(FOLDER):
		if date != today:
			for file in DirAccess.get_files_at(FOLDER.path_join(date)):
				DirAccess.remove_absolute(_path_of(date, file))
			DirAccess.remove_absolute(FOLDER.path_join(date))
