#version 300 es
// Shapes and glyphs. The atlas holds coverage.
precision highp float;
uniform sampler2D image;
in vec2 uv;
in vec4 tint;
out vec4 pixel;

void main() {
  pixel = vec4(tint.rgb, tint.a * texture(image, uv).r);
}
