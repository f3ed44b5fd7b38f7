// Fades by leaving pixels out, so that it is opaque and sorts rightly against water.
shader_type spatial;
render_mode unshaded;

uniform vec3 colour : source_color = vec3(0.6, 0.9, 1.0);
uniform float solidity = 0.6;

void fragment() {
	float noise = fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))));
	float rim = 1.0 - abs(dot(NORMAL, VIEW));
	if (noise >= solidity * (1.0 + 0.6 * rim)) {
		discard;
	}
	ALBEDO = mix(colour * (0.8 + 0.2 * NORMAL.y), vec3(1.0), rim * rim * 0.7);
}
