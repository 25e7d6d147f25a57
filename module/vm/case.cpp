#include "vm/case.h"

#include <algorithm>

namespace asm_blox {
namespace {

void check_places(const std::vector<Port>& ports, std::string_view kind) {
  for (auto port = ports.begin(); port != ports.end(); ++port) {
    const auto rival = std::find_if(ports.begin(), port,
                                    [&](const Port& other) { return other.side == port->side; });
    if (rival == port) continue;
    throw BadRequest(concat("The ", kind, " ", quote(rival->name), " and ", quote(port->name),
                            " share a place"));
  }
}

void check_text(TextView text, std::string_view part) {
  if (std::ssize(text) > kEditorLength) {
    throw BadRequest(concat("The editor's ", part, " is over ", kEditorLength, " characters"));
  }
  if (std::any_of(text.begin(), text.end(), [](char32_t c) { return c > kMaxValue; })) {
    throw BadRequest(concat("The editor's ", part, " has a character code over ", kMaxValue));
  }
}

void check_screen(const ScreenTask& screen) {
  if (!screen.target) return;
  if (screen.target->size() != screen.size.pixels() ||
      !std::all_of(screen.target->begin(), screen.target->end(), is_colour)) {
    throw BadRequest(concat("The screen's target must be ", screen.size.pixels(),
                            " colours, each from 0 to ", kColours - 1));
  }
}

}  // namespace

std::vector<Port> Case::outlets() const {
  std::vector<Port> ports;
  ports.reserve(outputs.size() + 1);
  for (const Output& output : outputs) ports.push_back(output.port);
  if (screen) ports.push_back(screen->port);
  return ports;
}

CompileContext Case::compile_context(const Bans& bans) const {
  CompileContext result{.bans = bans, .outputs = outlets(), .lacks_editor = !editor};
  for (const Input& input : inputs) result.inputs.push_back(input.port);
  return result;
}

void check_case(const Case& to_check) {
  check_places(to_check.compile_context().inputs, "inputs");
  check_places(to_check.outlets(), "outputs");
  if (to_check.editor) {
    check_text(to_check.editor->text, "text");
    check_text(to_check.editor->target, "target");
  }
  if (to_check.screen) check_screen(*to_check.screen);
  if (to_check.frames &&
      (to_check.frames->input >= to_check.inputs.size() || to_check.outputs.empty())) {
    throw BadRequest("A case with frames needs an input for the keys, and an output");
  }
}

}  // namespace asm_blox
