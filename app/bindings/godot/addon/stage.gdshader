// Paints the stage's quads, whose textures are premultiplied. Half of UV.x, rounded down, says how:
// 0 covers what is behind, 1 adds to it, and 2 adds the vertex's colour in the texture's shape.
shader_type canvas_item;
render_mode blend_premul_alpha;

varying flat float paint;
varying vec4 tint;

void vertex() {
	paint = floor(UV.x / 2.0 + 0.25);
	UV.x -= paint * 2.0;
	tint = COLOR;
}

void fragment() {
	vec4 texel = texture(TEXTURE, UV);
	vec3 own = paint > 1.5 ? vec3(texel.a) : texel.rgb;
	COLOR = vec4(own * tint.rgb, paint > 0.5 ? 0.0 : texel.a) * tint.a;
}
