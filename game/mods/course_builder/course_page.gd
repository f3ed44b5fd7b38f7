extends Page
## One built course on the map, with what can be done with it.

const Builder := preload("course_builder.gd")
const Shelf := preload("shelf.gd")

var builder: Builder
var item: Shelf.Item

var _is_delete_armed := false


func _ready() -> void:
	var course := item.course
	var can_ride := builder.can_ride(item)
	%Heading.text = "Your course" if item.is_own else "A friend's course"
	%Map.show_route(course.get_points())
	%Map.close_in()
	%Title.visible = not item.is_own
	%Title.text = item.get_title()
	%Name.visible = item.is_own
	%Name.max_length = BuiltCourse.MAX_NAME
	%Name.text = course.get_title()
	%Name.text_changed.connect(_rename)
	%Facts.text = "\n".join(_list_facts())
	on_press(%Race, builder.race.bind(item), can_ride and course.can_race())
	on_press(%Edit, builder.edit.bind(item), can_ride and item.is_own)
	on_press(%Share, builder.share.bind(item))
	%Share.disabled = not item.is_finished()
	%Light.text = Hour.TITLES[course.get_hour() % Hour.TITLES.size()]
	on_press(%Light, _change_light, item.is_own)
	on_press(%Delete, _delete)


func _list_facts() -> PackedStringArray:
	var course := item.course
	var mount := Mount.moved_by(course.get_mover(), game.mounts)
	var facts := PackedStringArray()
	if course.get_maker() and not item.is_own:
		facts.append(tr("By %s") % course.get_maker())
	if builder.can_ride(item):
		var vehicle := tr(mount.title if mount else "On foot")
		facts.append(tr("%s · Gates: %d") % [vehicle, course.get_points().size() - 1])
	else:
		facts.append(tr("It needs a vehicle whose mod is missing."))
	if item.is_finished():
		facts.append(
			tr("Author medal: %s.") % TimeTrialResult.format_time(course.get_author_time())
		)
	else:
		facts.append(tr("Finish it yourself, and then you can share it."))
	var best := TimeTrialRecords.get_default().get_best_time(course.get_id())
	if is_finite(best) and not item.is_own:
		facts.append(tr("Record: %s.") % TimeTrialResult.format_time(best))
	return facts


func _rename(title: String) -> void:
	item.course.set_title(title)
	builder.shelf.save(item)


func _change_light() -> void:
	item.course.set_hour((item.course.get_hour() + 1) % Hour.IDS.size())
	game.world.set_hour(Hour.IDS[item.course.get_hour()])
	builder.shelf.save(item)
	game.menus.refresh()


func _delete() -> void:
	if not _is_delete_armed:
		_is_delete_armed = true
		%Delete.text = "Press again to delete"
		return
	builder.remove(item)
	game.menus.back()
