extends Mod
## The people of the island, three of whom are rivals.

const Legs := preload("res://world/legs.gd")
const People := preload("people.gd")
const Rivalry := preload("rivalry.gd")
const Villager := preload("villager.gd")
## They are seen within the first of these distances, and in a race within the second.
const SIGHT := Vector2(110.0, 55.0)
## Each is a draw call, so a race shows only the nearest few.
const MOST_IN_A_RACE := 2
## Someone this near the way of a race has stepped out of sight.
const RACING_ROOM := 3.5
const FRAMES_BETWEEN_LOOKS := 10

var villagers: Array[Villager] = []
var rivalries: Dictionary[Villager, Rivalry] = {}

## The rival whose challenge is waiting for an answer.
var _challenger: Villager
## The rivals who have just spoken of their races, and so will chat next.
var _chatted: Array[Villager] = []
var _route := PackedVector3Array()


func _ready() -> void:
	# They go about their day behind the title screen too.
	process_mode = PROCESS_MODE_ALWAYS
	for person in People.all():
		var villager := Villager.new(person)
		villager.used.connect(_talk.bind(villager))
		villager.hide()
		villagers.append(villager)
		if person.challenges:
			rivalries[villager] = Rivalry.new(game, person)
		add_child(villager)
	game.player.placed.connect(_look_afresh)


func _process(delta: float) -> void:
	if Engine.get_process_frames() % FRAMES_BETWEEN_LOOKS == 0:
		_choose_who_is_seen()
	var is_race := _is_race()
	# In a race they take turns, since nobody looks closely.
	var turns := 2 if is_race else 1
	for number in range(Engine.get_process_frames() % turns, villagers.size(), turns):
		if villagers[number].visible:
			villagers[number].act(delta * turns, game.player.position, is_race)
	if _challenger and _challenger.position.distance_to(game.player.position) > Villager.NOTICING.x:
		_withdraw_challenge()


func get_tallies() -> Dictionary[String, Vector2i]:
	var count := Vector2i.ZERO
	for rivalry: Rivalry in rivalries.values():
		count.x += rivalry.get_courses().filter(rivalry.is_won).size()
		count.y += rivalry.get_courses().size()
	return {"Races won against rivals": count}


func get_map_marks() -> Array[MapMark]:
	var marks: Array[MapMark] = []
	for villager in rivalries:
		marks.append(MapMark.new(villager.position, Palette.RED, villager.person.title))
		marks[-1].side = 1
	return marks


func _look_afresh() -> void:
	_route.clear()
	_choose_who_is_seen()


func _is_race() -> bool:
	return game.is_racing() or game.is_showing_results()


func _choose_who_is_seen() -> void:
	var is_race := _is_race()
	if not is_race:
		_route.clear()
	elif not _route:
		_route = game.trial_in_play.get_route()
	var eye := game.player.position
	if game.menus.visible:
		eye = get_viewport().get_camera_3d().global_position
	var by_distance: Array[Villager] = []
	for villager in villagers:
		if villager.position.distance_to(eye) < SIGHT[int(is_race)]:
			by_distance.append(villager)
		else:
			villager.hide()
	by_distance.sort_custom(
		func(a: Villager, b: Villager) -> bool:
			return a.position.distance_to(eye) < b.position.distance_to(eye)
	)
	var room := MOST_IN_A_RACE if is_race else villagers.size()
	for villager in by_distance:
		villager.visible = room > 0 and not (is_race and _is_in_the_way(villager))
		room -= int(villager.visible)


func _is_in_the_way(villager: Villager) -> bool:
	var rival := game.trial_in_play.rival
	if rival and rival.outfit == villager.person.outfit:
		return true
	return Legs.find_near(_route, villager.position, RACING_ROOM) >= 0


func _talk(villager: Villager) -> void:
	var person := villager.person
	var rivalry: Rivalry = rivalries.get(villager)
	var course := rivalry.get_next() if rivalry else null
	if villager == _challenger:
		_withdraw_challenge()
		rivalry.race(course)
	elif course and game.ladder.is_open(course):
		_challenge(villager, course)
	elif course:
		var needed := game.ladder.get_medals_needed(course)
		var line := tr("Come back with %d medals, and we shall race on %s.")
		_say_in_turn(villager, line % [needed, course.get_title()])
	else:
		_say_in_turn(villager, person.surrender if rivalry and rivalry.get_courses() else "")


## Says that line and their line of the moment by turns, or with no line just the latter.
func _say_in_turn(villager: Villager, line: String) -> void:
	if line and villager not in _chatted:
		_chatted.append(villager)
	else:
		_chatted.erase(villager)
		line = villager.person.get_line(game.ladder.count_medals(), game.ladder.has_ended())
	game.overlay.say(villager.person.title, line)


func _challenge(villager: Villager, course: TrialMod) -> void:
	_withdraw_challenge()
	_challenger = villager
	villager.verb = "Race"
	var time := TimeTrialResult.format_time(rivalries[villager].load_run(course).get_time())
	var terms := tr("%s, in %s. Press {use} to race.") % [course.get_title(), time]
	game.overlay.say(
		villager.person.title, tr(villager.person.challenges[course.name]) + "\n" + terms
	)


func _withdraw_challenge() -> void:
	if _challenger:
		_challenger.verb = "Talk"
	_challenger = null
