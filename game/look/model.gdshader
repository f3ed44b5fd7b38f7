shader_type spatial;
render_mode unshaded, fog_disabled;

#include "model.gdshaderinc"

void fragment() {
	ALBEDO = lit;
}
