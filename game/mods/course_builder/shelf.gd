extends RefCounted
## The built courses that the player keeps: their own, and those that they were sent.
##
## Each is a file that holds its code, and is never named by anything in the code but its id.

const FOLDER := "user://courses"
const EXTENSION := "brumacosta"

var _game: Game
var _items: Array[Item] = []
var _is_read := false


class Item:
	var course: BuiltCourse
	var is_own: bool
	var path: String

	## It may be a stranger's.
	func get_title() -> String:
		return course.get_title() if course.get_title() else tr("A course with no name")

	func is_finished() -> bool:
		return is_finite(course.get_author_time())


func _init(game: Game) -> void:
	_game = game


## The player's own come first.
func get_items() -> Array[Item]:
	if not _is_read:
		_is_read = true
		_read_folder(true)
		_read_folder(false)
	return _items


## Keeps a new course of the player's own, under a name of its own.
func add_own(course: BuiltCourse) -> Item:
	var number := 1
	while _is_taken(_path_of(str(number), true)):
		number += 1
	course.set_title(tr("My course %d") % number)
	var item := _make_item(course, true, _path_of(str(number), true))
	_items.push_front(item)
	return item


## Keeps a course that was sent. One that is here already changes only for a better author's run.
func add_sent(course: BuiltCourse) -> Item:
	for item in get_items():
		if item.course.get_id() != course.get_id():
			continue
		if not item.is_own and _is_better(course, item.course):
			item.course = course
			save(item)
		return item
	var item := _make_item(course, false, _path_of(course.get_id(), false))
	_items.append(item)
	save(item)
	return item


## The old file stays until the new one is whole.
func save(item: Item) -> void:
	DirAccess.make_dir_recursive_absolute(item.path.get_base_dir())
	var file := FileAccess.open(item.path + ".new", FileAccess.WRITE)
	var is_written := file != null and file.store_line(item.course.get_code(true))
	if file:
		file.close()
	if not is_written or DirAccess.rename_absolute(item.path + ".new", item.path) != OK:
		var path := ProjectSettings.globalize_path(item.path)
		_game.overlay.warn(tr("The course cannot be saved to %s. It lasts until you quit.") % path)


func remove(item: Item) -> void:
	_items.erase(item)
	DirAccess.remove_absolute(item.path)


func _is_taken(path: String) -> bool:
	var is_kept := get_items().any(func(item: Item) -> bool: return item.path == path)
	return is_kept or FileAccess.file_exists(path)


func _is_better(new: BuiltCourse, old: BuiltCourse) -> bool:
	if new.get_author_ghost().is_empty() != old.get_author_ghost().is_empty():
		return old.get_author_ghost().is_empty()
	return new.get_author_time() < old.get_author_time()


func _path_of(file: String, is_own: bool) -> String:
	return FOLDER.path_join("mine" if is_own else "friends").path_join(file + "." + EXTENSION)


func _make_item(course: BuiltCourse, is_own: bool, path: String) -> Item:
	var item := Item.new()
	item.course = course
	item.is_own = is_own
	item.path = path
	return item


## A file that cannot be read is reported, and left as it is.
func _read_folder(is_own: bool) -> void:
	var folder := _path_of("", is_own).get_base_dir()
	if not DirAccess.dir_exists_absolute(folder):
		return
	for file in DirAccess.get_files_at(folder):
		var opened := FileAccess.open(folder.path_join(file), FileAccess.READ)
		if file.get_extension() != EXTENSION or not opened:
			continue
		var code := ShareCode.read(
			opened.get_buffer(mini(opened.get_length(), 4 * ShareCode.MAX_TEXT))
		)
		if code.course:
			_items.append(_make_item(code.course, is_own, folder.path_join(file)))
		elif code.refusal:
			_game.overlay.warn("%s: %s" % [file, tr(Sharing.REFUSALS[code.refusal])])
