extends RefCounted
## The races against one rival, which are won in turn. The records keep each win as a reward.

const Person := preload("person.gd")
const RECORDS := "rivals"
const RUNS := "res://mods/villagers/runs/%s-%s.ghost"

var _game: Game
var _person: Person


func _init(game: Game, person: Person) -> void:
	_game = game
	_person = person


## Those whose mods are there.
func get_courses() -> Array[TrialMod]:
	var courses: Array[TrialMod] = []
	for id in _person.challenges:
		if id in _game.mods:
			courses.append(_game.mods[id])
	return courses


## The first that has not been won, or null.
func get_next() -> TrialMod:
	for course in get_courses():
		if not is_won(course):
			return course
	return null


func is_won(course: TrialMod) -> bool:
	return TimeTrialRecords.get_default().has_reward(RECORDS, _name_of(course))


func load_run(course: TrialMod) -> TimeTrialGhost:
	return TimeTrialGhost.load_file(RUNS % [_person.id, course.name])


func race(course: TrialMod) -> void:
	var rival := Rival.new(_person.title, _person.outfit, load_run(course))
	rival.beaten.connect(
		TimeTrialRecords.get_default().grant_reward.bind(RECORDS, _name_of(course))
	)
	rival.race_on(course)


func _name_of(course: TrialMod) -> String:
	return "%s-%s" % [_person.id, course.name]
