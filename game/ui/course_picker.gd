extends HBoxContainer
## Every course with its medal and its record, beside the map. One press starts a race.

const CourseCard := preload("course_card.gd")
const IslandMap := preload("island_map.gd")
const COLUMNS := 3

var _game: Game
var _map: IslandMap
var _targets := Label.new()


func _init(game: Game) -> void:
	_game = game
	add_theme_constant_override(&"separation", 20)
	var beside := VBoxContainer.new()
	add_child(beside)
	_map = IslandMap.new(game)
	_map.pointed_at.connect(_focus_on)
	beside.add_child(_map)
	_targets.custom_minimum_size = Vector2(IslandMap.SIDE, 84)
	_targets.autowrap_mode = TextServer.AUTOWRAP_WORD
	_targets.add_theme_font_size_override(&"font_size", 18)
	_targets.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	beside.add_child(_targets)
	add_child(_make_list())


## The card of the course in play or, failing that, of the first that is open and has no medal.
func get_first_focus() -> Control:
	var fresh: Control = null
	for card: CourseCard in find_children("*", "Button", true, false):
		if card.mod == _game.trial_in_play:
			return card
		if not fresh and card.is_open and card.mod.get_medal() == TimeTrialMedals.MEDAL_NONE:
			fresh = card
	return fresh


func _make_list() -> Control:
	var column := VBoxContainer.new()
	var heading := Label.new()
	var ladder := _game.ladder
	heading.text = tr("Medals: %d of %d") % [ladder.count_medals(), ladder.count_medals_on_offer()]
	heading.theme_type_variation = &"Heading"
	column.add_child(heading)
	var scroll := ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.follow_focus = true
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	column.add_child(scroll)
	var grid := GridContainer.new()
	grid.columns = COLUMNS
	grid.add_theme_constant_override(&"h_separation", 8)
	scroll.add_child(grid)
	for mod in _game.get_trials():
		var card := CourseCard.new(mod, ladder)
		card.focus_entered.connect(_describe.bind(card))
		card.mouse_entered.connect(card.grab_focus)
		card.pressed.connect(_pick.bind(card), CONNECT_DEFERRED)
		grid.add_child(card)
	return column


func _focus_on(mod: TrialMod) -> void:
	for card: CourseCard in find_children("*", "Button", true, false):
		if card.mod == mod:
			card.grab_focus()


func _describe(card: CourseCard) -> void:
	var mod := card.mod
	_map.chosen = mod
	var lines: Array[String] = [
		"%s: %s" % [tr(mod.title), tr(Ladder.MEDAL_TITLES[mod.get_medal()])]
	]
	var medals := mod.trial.get_medal_times()
	var times := PackedStringArray()
	for medal: int in Ladder.MEDAL_COLOURS:
		if medals and is_finite(medals.get_time(medal)):
			var time := TimeTrialResult.format_time(medals.get_time(medal))
			# A medal and its time stay on one line.
			times.append(("%s %s" % [tr(Ladder.MEDAL_TITLES[medal]), time]).replace(" ", "\u00a0"))
	lines.append(" · ".join(times))
	_targets.text = "\n".join(lines)


func _pick(card: CourseCard) -> void:
	if card.is_open:
		_game.race(card.mod)
	else:
		_game.ambience.play(&"falter")
