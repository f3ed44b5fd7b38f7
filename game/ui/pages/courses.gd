extends Page
## Every course with its medal and its record, beside the map. One press starts a race.

var _cards: Dictionary[TrialMod, CourseCard] = {}


func _ready() -> void:
	var ladder := game.ladder
	%Medals.text = tr("Medals: %d of %d") % [ladder.count_medals(), ladder.count_medals_on_offer()]
	%Map.mark_open_trials()
	%Map.pointed_at.connect(func(mod: TrialMod) -> void: _cards[mod].grab_focus())
	# Larger text needs wider cards.
	%Cards.columns = 3 if Style.get_text_scale() == 1.0 else 2
	for mod in game.get_trials():
		_add_card(mod)
	on_press(%Looks, game.menus.open.bind(game.menus.pages.looks))
	on_press(%Ending, game.menus.open_ending, ladder.has_ended())
	first_focus = _cards.get(game.trial_in_play if game.trial_in_play else ladder.get_fresh())


func _add_card(mod: TrialMod) -> void:
	var is_open := game.ladder.is_open(mod)
	var caption := mod.get_caption()
	if not is_open:
		caption = tr("Opens at %d medals") % game.ladder.get_medals_needed(mod)
	var card := CourseCard.new(mod.get_title(), caption, mod.get_medal(), is_open)
	card.focus_entered.connect(_describe.bind(mod))
	on_press(card, game.race.bind(mod) if is_open else game.ambience.play.bind(&"falter"))
	%Cards.add_child(card)
	_cards[mod] = card


func _describe(mod: TrialMod) -> void:
	%Map.show_route(mod.get_route())
	%Chosen.text = "%s: %s" % [mod.get_title(), tr(Ladder.MEDAL_TITLES[mod.get_medal()])]
	%Targets.show_medals(mod.trial.get_medal_times())
