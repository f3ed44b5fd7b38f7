// Flies each puff from where it was thrown. Its transform holds no pose, but the figures below.
shader_type spatial;
render_mode unshaded, fog_disabled, skip_vertex_transform, depth_draw_never, cull_disabled;

#include "light.gdshaderinc"

uniform float now = 0.0;

varying vec2 across;
varying vec4 paint;
varying flat int kind;

// In the order of Puffs.Kind.
const int DUST = 0;
const int SPRAY = 1;
const int SPARK = 2;
const int STREAK = 3;
const int CONFETTI = 4;
const int RIPPLE = 5;
const int FIREWORK = 6;

void vertex() {
	vec3 velocity = MODEL_MATRIX[0].xyz;
	float size = MODEL_MATRIX[1].x;
	float life = max(MODEL_MATRIX[1].y, 0.001);
	float age = now - MODEL_MATRIX[1].z;
	float seed = MODEL_MATRIX[2].y;
	kind = int(MODEL_MATRIX[2].x + 0.5);
	float share = clamp(age / life, 0.0, 1.0);
	across = VERTEX.xy;

	vec3 place = MODEL_MATRIX[3].xyz + velocity * (1.0 - exp(-2.5 * age)) / 2.5;
	if (kind == FIREWORK) {
		place.y -= 0.7 * age * age;
		kind = SPARK;
	}
	vec2 corner = across * size;
	float alpha = 1.0 - share * share;
	if (kind == DUST) {
		corner *= 0.5 + 1.3 * sqrt(share);
		alpha = 0.6 * (1.0 - share);
	} else if (kind == SPRAY) {
		place = MODEL_MATRIX[3].xyz + velocity * age - vec3(0.0, 4.5 * age * age, 0.0);
		corner *= 1.0 - 0.5 * share;
	} else if (kind == SPARK) {
		corner *= (1.0 - share) * (0.8 + 0.3 * sin(age * 25.0 + seed));
	} else if (kind == STREAK) {
		place = MODEL_MATRIX[3].xyz + velocity * (age + 0.1 * across.y);
		vec3 aside = normalize(cross(velocity, place - CAMERA_POSITION_WORLD));
		place += aside * corner.x;
		corner = vec2(0.0);
		alpha = 0.55 * sin(share * PI);
	} else if (kind == CONFETTI) {
		place += vec3(0.2 * sin(age * 4.0 + seed), -0.8 * age, 0.2 * cos(age * 3.0 + seed));
		float turn = seed + age * 5.0;
		corner = mat2(vec2(cos(turn), sin(turn)), vec2(-sin(turn), cos(turn))) * (corner * vec2(1.0, 0.6 * sin(turn * 1.7)));
		alpha = min(5.0 * (1.0 - share), 1.0);
	} else {
		place += vec3(corner.x, 0.0, corner.y) * (0.25 + sqrt(share));
		corner = vec2(0.0);
		alpha = 0.75 * (1.0 - share);
	}
	VERTEX = (VIEW_MATRIX * vec4(place, 1.0)).xyz;
	alpha *= smoothstep(1.0, 3.0, -VERTEX.z);
	VERTEX = (VERTEX + vec3(corner, 0.0)) * step(share, 0.999);
	paint = vec4(COLOR.rgb * (kind == SPARK ? vec3(1.0) : mix(SHADED, SUNLIT, 0.9)), alpha);
}

void fragment() {
	float radius = length(across);
	float shape = smoothstep(1.0, kind == DUST ? 0.55 : 0.8, radius);
	if (kind == SPARK) {
		shape = smoothstep(1.05, 0.9, sqrt(abs(across.x)) + sqrt(abs(across.y)));
	} else if (kind == CONFETTI) {
		shape = 1.0;
	} else if (kind == RIPPLE) {
		shape = smoothstep(0.12, 0.04, abs(radius - 0.86));
	}
	ALBEDO = paint.rgb;
	ALPHA = paint.a * shape;
}
