extends Mod
## Lets the player build courses, race them, share them, and keep those of their friends.

const BuiltRace := preload("built_race.gd")
const Shelf := preload("shelf.gd")
const ICON := preload("res://ui/icons/pencil.svg")
const SHELF_PAGE := "res://mods/course_builder/shelf_page.tscn"
const COURSE_PAGE := "res://mods/course_builder/course_page.tscn"
## A flyer's course starts this far above where the player stands.
const TAKE_OFF_HEIGHT := 6.0

var shelf: Shelf
var built_race: BuiltRace


func _ready() -> void:
	shelf = Shelf.new(game)
	built_race = BuiltRace.new(game, shelf)
	built_race.page_wanted.connect(open_course)
	built_race.share_wanted.connect(share)
	add_child(built_race)
	game.menus.entries.append(Menus.Entry.new("Build", ICON, _make_page.bind(SHELF_PAGE, null)))
	game.sharing.course_received.connect(_receive)


func get_offers() -> Dictionary[StringName, String]:
	return built_race.editing.get_offers()


func get_advice() -> String:
	return built_race.editing.get_advice()


func take_ghost(ghost: TimeTrialGhost) -> String:
	var bytes := ghost.to_bytes()
	for item in shelf.get_items():
		if item.course.counts(bytes):
			built_race.trial.add_ghost(ghost)
			return item.get_title()
	return ""


## Begins a course where the player is or, if that mount cannot be there, at its home.
func begin(mount: Mount) -> void:
	var mover := mount.mover if mount else &"runner"
	var here := game.player.position
	var start := here
	if mount and mount.follows_camera and game.player.get_height_above_ground() < TAKE_OFF_HEIGHT:
		start.y = maxf(here.y, 0.0) + TAKE_OFF_HEIGHT
	var course := BuiltCourse.begin(mover, start)
	var facing := -game.player.basis.z
	if not course:
		var home := mount.home if mount else Transform3D(Basis(), Island.place(&"meadow"))
		course = BuiltCourse.begin(mover, home.origin)
		facing = -home.basis.z
	course.set_hour(Hour.IDS.find(game.world.hour.id))
	edit(shelf.add_own(course), facing)


func edit(item: Shelf.Item, facing := Vector3.FORWARD) -> void:
	game.menus.close()
	built_race.edit(item, facing)


func race(item: Shelf.Item) -> void:
	game.menus.close()
	built_race.choose(item)
	built_race.launch()


func remove(item: Shelf.Item) -> void:
	if built_race.item == item:
		built_race.choose(null)
	shelf.remove(item)


func open_course(item: Shelf.Item) -> void:
	game.menus.open(_make_page.bind(COURSE_PAGE, item))


func share(item: Shelf.Item) -> void:
	var get_code := func(with_ghost: bool) -> String:
		if item.is_own:
			item.course.set_maker(TimeTrialRecords.get_default().get_player_name())
		return item.course.get_code(with_ghost)
	var parcel := Parcel.new()
	parcel.title = item.get_title()
	parcel.file = "%s.%s" % [item.course.get_id(), Shelf.EXTENSION]
	parcel.is_own = item.is_own
	parcel.get_code = get_code.bind(true)
	parcel.get_short_code = get_code.bind(false)
	parcel.get_bytes = func() -> PackedByteArray: return get_code.call(true).to_utf8_buffer()
	game.menus.open_share(parcel)


## Whether the mod of its vehicle is there.
func can_ride(item: Shelf.Item) -> bool:
	var mover := item.course.get_mover()
	return mover == &"runner" or Mount.moved_by(mover, game.mounts) != null


func _receive(course: BuiltCourse) -> void:
	game.ambience.play(&"gift")
	open_course(shelf.add_sent(course))


func _make_page(scene: String, item: Shelf.Item) -> Page:
	var page: Page = load(scene).instantiate()
	page.set(&"builder", self)
	page.set(&"item", item)
	return page
