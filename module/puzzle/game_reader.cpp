#include "puzzle/game_reader.h"

#include <algorithm>

namespace asm_blox {
namespace {

Value read_key_value(const Field& field) {
  return static_cast<Value>(field.integer(-kMaxValue, kMaxValue));
}

// Only plain keys, so that a stranger's puzzle cannot take over those of Emacs.
std::string read_key_name(const Field& field) {
  const Names named = {"SPC", "RET", "TAB", "<up>", "<down>", "<left>", "<right>"};
  std::string key = field.line();
  if ((key.size() != 1 || key == " ") &&
      std::find(named.begin(), named.end(), key) == named.end()) {
    field.fail(concat(quote(key), " is not one ASCII character", suggest_or_list(key, named)));
  }
  return key;
}

KeyBinding read_key(const Field& field) {
  field.allow_only({"key", "value", "label"});
  return {read_key_name(field["key"]), read_key_value(field["value"]), field["label"].line()};
}

Frames read_frames(const Field& game, const Case& blank) {
  if (blank.outputs.empty()) game.fail("a game needs an output");
  const std::string name = game["input"].line();
  Names names;
  for (const Input& input : blank.inputs) {
    if (input.port.name == name) {
      return {names.size(), game["frame-ticks"].integer(1, kDefaultTicks)};
    }
    names.push_back(input.port.name);
  }
  game["input"].fail(concat("there is no such port as ", quote(name), did_you_mean(name, names)));
}

Template read_template(const Field& field, RuleBook& rules) {
  return {field.lines(), field.key(), rules};
}

std::vector<GameVariable> read_variables(const Field& field, RuleBook& rules,
                                         const AddRule& add_rule) {
  std::vector<GameVariable> variables;
  for (const auto& [name, variable] : field.members()) {
    const RuleId value = rules.add(variable.key(), "variable", std::nullopt);
    if (!rules.name(name, value)) variable.fail("a port or the frame has this name");
    variable.allow_only({"start", "next"});
    variables.push_back(
        {value, add_rule(variable, "start", "start"), add_rule(variable, "next", "next")});
  }
  return variables;
}

Ending read_ending(const Field& field, RuleBook& rules, const AddRule& add_rule) {
  field.allow_only({"when", "score", "result"});
  Ending ending{add_rule(field, "when", "when"), add_rule(field, "score", "score"),
                read_template(field["result"], rules),
                label_of(field["when"].canonical_text() + field["score"].canonical_text())};
  rules.make_flat(ending.score);
  return ending;
}

}  // namespace

Game read_game(const Field& field, Case& blank, RuleBook& rules, const AddRule& add_rule) {
  // The names come first. If a mistake below ends the reading, rules that use them still compile.
  Game game{.frame = rules.add("game.scene", "frame", std::nullopt)};
  rules.name("frame", game.frame);
  if (const auto variables = field.find("variables")) {
    game.variables = read_variables(*variables, rules, add_rule);
  }
  game.scene = add_rule(field, "scene", "scene");
  rules.make_flat(game.scene);
  field.allow_only({"input", "frame-ticks", "width", "height", "idle", "keys", "real-time",
                    "variables", "scene", "text", "blocked", "end"});
  game.size = {static_cast<int>(field["width"].integer(1, kScreenWidth)),
               static_cast<int>(field["height"].integer(1, kScreenHeight))};
  game.idle = read_key_value(field["idle"]);
  for (const Field& key : field["keys"].items()) game.keys.push_back(read_key(key));
  if (const auto real_time = field.find("real-time")) game.real_time = real_time->boolean();
  if (const auto text = field.find("text")) game.text = read_template(*text, rules);
  if (field.find("blocked")) game.blocked = add_rule(field, "blocked", "blocked");
  if (const auto end = field.find("end")) game.ending = read_ending(*end, rules, add_rule);
  blank.frames = read_frames(field, blank);
  return game;
}

}  // namespace asm_blox
