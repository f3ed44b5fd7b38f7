// Fades by leaving pixels out, so that it is opaque and the sea cannot be drawn over it.
shader_type spatial;
render_mode unshaded, fog_disabled;

#include "model.gdshaderinc"

uniform vec3 colour : source_color;
uniform float solidity = 0.0;

void fragment() {
	if (fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715)))) >= solidity) {
		discard;
	}
	ALBEDO = colour * (0.62 + 0.5 * dot(lit, vec3(0.3, 0.5, 0.2)));
}
