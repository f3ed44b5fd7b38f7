class_name Ladder
extends RefCounted
## The medals that the player holds, and what they have opened.
##
## A course's medal counts with those below it, so bronze is one medal and the author's is four.

## However many courses are removed, silver on the earlier ones opens the next.
const MOST_NEEDED_OF_EACH := TimeTrialMedals.MEDAL_SILVER
const MEDAL_TITLES: Dictionary[int, String] = {
	TimeTrialMedals.MEDAL_AUTHOR: "Author medal",
	TimeTrialMedals.MEDAL_GOLD: "Gold",
	TimeTrialMedals.MEDAL_SILVER: "Silver",
	TimeTrialMedals.MEDAL_BRONZE: "Bronze",
	TimeTrialMedals.MEDAL_NONE: "No medal yet",
}
const MEDAL_COLOURS: Dictionary[int, Color] = {
	TimeTrialMedals.MEDAL_AUTHOR: Color("b98aff"),
	TimeTrialMedals.MEDAL_GOLD: Palette.GOLD,
	TimeTrialMedals.MEDAL_SILVER: Color("d6e3f0"),
	TimeTrialMedals.MEDAL_BRONZE: Color("e0904f"),
}

var _game: Game


func _init(game: Game) -> void:
	_game = game


## The trials whose medals count, in order.
func get_rungs() -> Array[TrialMod]:
	return _game.get_trials().filter(func(mod: TrialMod) -> bool: return mod.counts_medals)


func count_medals() -> int:
	var count := 0
	for mod in get_rungs():
		count += mod.get_medal()
	return count


func count_medals_on_offer() -> int:
	return get_rungs().size() * TimeTrialMedals.MEDAL_AUTHOR


func get_medals_needed(mod: TrialMod) -> int:
	var is_earlier := func(other: TrialMod) -> bool: return other.medals_needed < mod.medals_needed
	return mini(mod.medals_needed, MOST_NEEDED_OF_EACH * get_rungs().filter(is_earlier).size())


## A course that has been finished stays open, whatever becomes of the others.
func is_open(mod: TrialMod) -> bool:
	return count_medals() >= get_medals_needed(mod) or is_finite(mod.get_best_time())


func get_medals_for_look(look: Outfit) -> int:
	return mini(look.medals_needed, count_medals_on_offer())


func has_look(look: Outfit) -> bool:
	return get_lack(look).is_empty()


## What a look still takes, translated, or an empty string.
func get_lack(look: Outfit) -> String:
	if look.get_lack.is_valid():
		return look.get_lack.call()
	var needed := get_medals_for_look(look)
	return tr("Opens at %d medals") % needed if count_medals() < needed else ""


func has_raced() -> bool:
	return _game.get_trials().any(
		func(mod: TrialMod) -> bool: return is_finite(mod.get_best_time())
	)


## The first open course that has no medal, or null.
func get_fresh() -> TrialMod:
	for mod in get_rungs():
		if is_open(mod) and mod.get_medal() == TimeTrialMedals.MEDAL_NONE:
			return mod
	return null


## The course for someone who comes back: the one they raced last, or else a fresh one. It is null
## for a newcomer.
func get_suggestion() -> TrialMod:
	var last := _game.mods.get(_game.settings.read("last_course")) as TrialMod
	if last and is_open(last):
		return last
	return get_fresh() if has_raced() else null


## The next open course after this one, round to the first again. It is null if there is no other.
func get_next(mod: TrialMod) -> TrialMod:
	var trials := _game.get_trials()
	var place := trials.find(mod)
	for step in range(1, trials.size()):
		var other := trials[(place + step) % trials.size()]
		if other.counts_medals and is_open(other):
			return other
	return null


## Whether a medal has been won in the finale.
func has_ended() -> bool:
	var is_won := func(mod: TrialMod) -> bool: return mod.is_finale and mod.get_medal() > 0
	return get_rungs().any(is_won)


## What the medals since [param medals_before] have opened, a line each. If they have opened
## nothing, it says what is next.
func describe_news(medals_before: int) -> String:
	var medals := count_medals()
	var lines := PackedStringArray()
	var nearest := 0
	for mod in get_rungs():
		var needed := get_medals_needed(mod)
		if needed > medals_before and needed <= medals:
			lines.append(tr("New course: %s") % mod.get_title())
		elif not is_open(mod) and (nearest == 0 or needed < nearest):
			nearest = needed
	for look in Outfit.all():
		if get_medals_for_look(look) > medals_before and has_look(look):
			lines.append(tr("New look: %s") % tr(look.title))
	if not lines and nearest > 0:
		return tr("Medals: %d. More courses open at %d.") % [medals, nearest]
	return "\n".join(lines)
