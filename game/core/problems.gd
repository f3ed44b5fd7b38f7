extends RefCounted
## Puts the addon's messages, which are in English and name files, into the player's language.

## For words that a message holds, what it means. The first that fits is used.
const MEANINGS: Dictionary[String, String] = {
	"not a Gatelap ghost": "That is not a ghost file.",
	"ghost file is cut short": "The ghost file is cut short.",
	"update Gatelap": "That is from a newer version of the game.",
	"another course": "That ghost does not stand on any course here.",
	"ghost": "The ghost file is damaged, or cannot be read.",
	"settings are damaged": "The settings were damaged, and a copy of them has been kept.",
	"is switched off": "A mod is faulty or lacks another, and is switched off.",
	"damaged": "The save was damaged. What could be read has been loaded, and a copy kept.",
	"newer": "That is from a newer version of the game.",
	"until you quit": "The records cannot be saved, so new ones last until you quit.",
	"still being saved": "The records are still being saved, so the latest may be lost.",
	"record": "There is a problem with the saved records.",
	"save": "There is a problem with the saved records.",
	"cannot": "A file cannot be read or written.",
}


## In another language, the message as it was goes to the log.
static func translate(message: String) -> String:
	var translated := String(TranslationServer.translate(message))
	if translated != message or TranslationServer.get_locale().begins_with("en"):
		return translated
	for words in MEANINGS:
		if words in message:
			print(message)
			return _file_in(message) + TranslationServer.translate(MEANINGS[words])
	return message


## A message about one file begins with its name.
static func _file_in(message: String) -> String:
	var subject := message.get_slice(": ", 0)
	var is_file := subject != message and subject.get_extension().is_valid_ascii_identifier()
	return subject.get_file() + ": " if is_file else ""
