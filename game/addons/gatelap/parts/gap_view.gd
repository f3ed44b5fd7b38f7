extends RefCounted
## Shows the HUD's one gap, and says who or what it is against.

const _ELEMENT := preload("element.gd")
const Layouts := preload("layouts.gd")
const Names := preload("names.gd")
const Widgets := preload("widgets.gd")
## The widest that a name is shown, in times the size of the font.
const NAME_EMS := 8.0

var gap: _ELEMENT
var against: _ELEMENT
var pace: _ELEMENT

var _trial: Node
## The layout has no label for the rival, so the rival follows the gap in the gap's own label.
var _shares_label: bool
## The latest name, as it was given and as it is shown.
var _given_name := ""
var _shown_name := ""


func _init(trial: Node, layout: TimeTrialHudLayout) -> void:
	_trial = trial
	_shares_label = layout.against.is_empty()
	gap = _ELEMENT.new(Layouts.find(layout, layout.gap), layout)
	against = _ELEMENT.new(Layouts.find(layout, layout.against), layout)
	pace = _ELEMENT.new(Layouts.find(layout, layout.pace), layout)


## Whether the layout has a label for a gap, and the trial has a gap to put there.
func has_gap() -> bool:
	if gap.exists():
		return _read_gap(_trial.get_progress(), _trial.get_standings()) != null
	return pace.exists() and _trial.get_pace_info() != null


## Shows the gap. [param shows_goal] says whether the layout names the medal to aim for.
func write(progress: TimeTrialProgress, standings: TimeTrialStandings, shows_goal: bool) -> void:
	var info := _read_gap(progress, standings)
	if info and info.against != TimeTrialGap.AGAINST_MEDAL and gap.exists():
		pace.write("")
		_write_gap(info.seconds, _rival_of(info))
		return
	_write_best_time()
	var medal_pace: TimeTrialPace = _trial.get_pace_info()
	if medal_pace and not progress.is_practice:
		_write_pace(medal_pace, shows_goal and medal_pace.medal == progress.target_medal)
	else:
		pace.write("")


## Shows the gap to the best run of a whole tour.
func write_tour_gap(seconds: float) -> void:
	pace.write("")
	_write_gap(seconds, tr("your best tour"))


func write_nothing() -> void:
	for element: _ELEMENT in [gap, against, pace]:
		element.write("")


func write_no_gap() -> void:
	_write_best_time()
	pace.write("")


func _read_gap(progress: TimeTrialProgress, standings: TimeTrialStandings) -> TimeTrialGap:
	# The standings keep a finisher's result, so their gap would stand still through a hot lap.
	if standings and not progress.follows_a_finish:
		var to_racer := standings.get_gap_info(_trial)
		if to_racer:
			return to_racer
	return _trial.get_gap_info()


func _write_gap(seconds: float, rival_name: String) -> void:
	var text := Widgets.gap_text(self, seconds, 2)
	var rival := tr("vs %s") % rival_name
	if _shares_label:
		text += Widgets.SEPARATOR + rival
	gap.write(text, Widgets.gap_colour(snappedf(seconds, 0.01)))
	against.write(rival, &"muted")


func _write_best_time() -> void:
	against.write("")
	var best: float = _trial.get_best_time()
	if is_finite(best):
		gap.write(tr("Best %s") % TimeTrialResult.format_time(best), &"muted")
	else:
		gap.write("")


func _write_pace(medal_pace: TimeTrialPace, is_named_by_goal: bool) -> void:
	var text := Widgets.gap_text(self, medal_pace.gap, 1)
	if not is_named_by_goal:
		text += Widgets.SEPARATOR + tr("vs %s") % Widgets.medal_title(medal_pace.medal)
	pace.write(text, Widgets.medal_colour(medal_pace.medal))


func _rival_of(info: TimeTrialGap) -> String:
	if info.against == TimeTrialGap.AGAINST_BEST:
		return tr("your best")
	var name := Names.translated(info.name)
	if name != _given_name:
		_given_name = name
		_shown_name = Names.fitted(name, against.node if against.exists() else gap.node, NAME_EMS)
	if _shown_name:
		return _shown_name
	if info.against == TimeTrialGap.AGAINST_GHOST:
		return tr("the ghost")
	return tr("the racer behind") if info.seconds < 0.0 else tr("the racer ahead")
