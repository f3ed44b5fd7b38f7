// A bright figure in a dark outline, so that it shows against sky, sea and grass alike.
// It fades by leaving pixels out, so that it is opaque and the sea cannot be drawn over it.
shader_type spatial;
render_mode unshaded, fog_disabled;

#define HAS_OUTLINE
#include "model.gdshaderinc"

uniform vec3 colour : source_color;
uniform float solidity = 0.0;
// At 1 it keeps its own colours.
uniform float likeness = 0.0;

const vec3 INK = vec3(0.11, 0.16, 0.26);

void fragment() {
	if (fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715)))) >= solidity) {
		discard;
	}
	vec3 pale = colour * (0.72 + 0.42 * dot(lit, vec3(0.3, 0.5, 0.2)));
	ALBEDO = mix(mix(pale, lit, likeness), INK, outline);
}
