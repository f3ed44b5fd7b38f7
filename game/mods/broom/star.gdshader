// A star is gold, with points twice as long, while the rider is fast enough for its kick.
// It dissolves as the camera nears it.
shader_type spatial;
render_mode unshaded, fog_disabled;

#include "res://look/light.gdshaderinc"

uniform bool is_lit = false;

varying vec3 lit;
varying float solidity;

void vertex() {
	// The colour of a point says which way it leads from the star's middle, and UV.y how far.
	VERTEX -= is_lit ? vec3(0.0) : (COLOR.rgb - 0.5) * UV.y;
	vec3 from_camera = VERTEX - CAMERA_POSITION_WORLD;
	vec3 colour = is_lit ? vec3(1.25, 0.9, 0.2) * (1.0 + 0.12 * sin(TIME * 10.0)) : vec3(0.55, 0.5, 0.75);
	lit = mix(colour * light_on(NORMAL), HAZE, haze_at(from_camera));
	solidity = smoothstep(3.0, 7.0, length(from_camera));
}

void fragment() {
	if (fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715)))) >= solidity) {
		discard;
	}
	ALBEDO = lit;
}
