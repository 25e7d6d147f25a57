#include "puzzle/task_reader.h"

#include <algorithm>
#include <limits>

#include "puzzle/game_reader.h"

namespace asm_blox {
namespace {

Value read_value(const Field& field) {
  return static_cast<Value>(field.integer(-kMaxValue, kMaxValue));
}

Values read_values(const Field& field) {
  Values values;
  for (const Field& item : field.items()) values.push_back(read_value(item));
  return values;
}

// A rule is written as text, or is simply a number or an array of numbers.
Sexp read_source(const Field& field) {
  if (field.is_number()) {
    using Range = std::numeric_limits<Number>;
    return {Sexp::Kind::kNumber, static_cast<Number>(field.integer(Range::min(), Range::max()))};
  }
  if (!field.is_numbers()) return read_rule(field.lines());
  Sexp list{Sexp::Kind::kArray};
  for (Value value : read_values(field)) list.items.push_back({Sexp::Kind::kNumber, value});
  return list;
}

PictureSize read_size(const Field& field) {
  return {static_cast<int>(field["width"].integer(1, kScreenWidth)),
          static_cast<int>(field["height"].integer(1, kScreenHeight))};
}

std::string read_port_name(const Field& field) {
  std::string name = field.line();
  const auto is_plain = [](char c) { return is_alphanumeric(static_cast<unsigned char>(c)); };
  if (name.empty() || name.size() > kPortNameLength ||
      !std::all_of(name.begin(), name.end(), is_plain)) {
    field.fail(concat("a port's name is 1 to ", kPortNameLength, " ASCII letters or digits"));
  }
  return name;
}

Port read_port(const Field& field, const std::vector<Port>& rivals) {
  const std::string name = read_port_name(field["name"]);
  const Position place{read_value(field["row"]), read_value(field["col"])};
  const std::optional<Side> side = edge_at(place);
  if (!side) {
    field.fail(
        concat("row ", place.row, ", col ", place.col, " is not on the edge; ", kWherePortsGo));
  }
  for (const Port& rival : rivals) {
    if (rival.name == name) field["name"].fail(concat("two ports share the name ", quote(name)));
    if (rival.side == *side) field.fail(concat(name, " shares its place with ", rival.name));
  }
  return {name, *side};
}

class TaskReader {
 public:
  TaskReader(const Field& root, Puzzle& puzzle, Problems& problems)
      : root_(root), puzzle_(puzzle), blank_(puzzle.blank), problems_(problems) {}

  void read() {
    member("goal", [&](const Field& goal) { puzzle_.has_goal = goal.boolean(); });
    problems_.attempt_each(root_, "inputs", [&](const Field& input) { read_input(input); });
    problems_.attempt_each(root_, "outputs", [&](const Field& output) { read_output(output); });
    member("editor", [&](const Field& editor) { read_editor(editor); });
    member("screen", [&](const Field& screen) { read_screen(screen); });
    member("game", [&](const Field& game) { puzzle_.game = read_game_of(game); });
    member("let", [&](const Field& names) { read_names(names); });
    member("functions", [&](const Field& functions) { read_functions(functions); });
    if (root_.find("require")) puzzle_.condition = add_rule(root_, "require", "require");
    if (!problems_.all().empty()) return;
    if (blank_.outputs.empty() && !blank_.editor && !blank_.screen) {
      problems_.add({"a puzzle needs an output, an editor or a screen", "outputs"});
    }
    problems_.attempt_each(root_, "cases", [&](const Field& fixed) { read_fixed_case(fixed); });
    if (!root_.find("cases") || root_["cases"].is_numbers()) {
      for (RuleId rule : unwritten_)
        problems_.add({"this key is missing", puzzle_.rules[rule].key});
    }
  }

 private:
  template <typename Read>
  void member(const std::string& name, const Read& read) {
    problems_.attempt_key(root_, name, read);
  }

  std::optional<Sexp> source_of(const Field& object, const std::string& name) {
    std::optional<Sexp> source;
    problems_.attempt_key(object, name, [&](const Field& field) { source = read_source(field); });
    return source;
  }

  // A rule that is absent or cannot be read still gets an id, so that its name is known.
  RuleId add_rule(const Field& object, const std::string& name, const std::string& stream) {
    const std::optional<Field> field = object.find(name);
    const RuleId rule = puzzle_.rules.add(field ? field->key() : concat(object.key(), ".", name),
                                          stream, source_of(object, name));
    if (!field) unwritten_.push_back(rule);
    return rule;
  }

  // Without a goal there are no right answers.
  RuleId add_answer(const Field& object, const std::string& name, const std::string& stream) {
    const RuleId rule = add_rule(object, name, stream);
    if (puzzle_.has_goal) return rule;
    if (const auto field = object.find(name)) field->fail("a puzzle with no goal has no answers");
    unwritten_.pop_back();
    return rule;
  }

  // $1 names the port 1. An output leaves its name to an input that has it too.
  void name_port(const Field& port, RuleId rule) {
    const std::string name = read_port_name(port["name"]);
    puzzle_.rules.make_flat(rule);
    puzzle_.rules.name(name, rule);
    puzzle_.rules.name("$" + name, rule);
  }

  std::optional<Values> answers() const {
    return puzzle_.has_goal ? std::optional(Values()) : std::nullopt;
  }

  void read_input(const Field& field) {
    const RuleId rule = add_rule(field, "values", "input " + field["name"].line());
    name_port(field, rule);
    field.allow_only({"name", "row", "col", "values"});
    blank_.inputs.push_back({read_port(field, blank_.compile_context().inputs)});
    puzzle_.inputs.push_back(rule);
  }

  void read_output(const Field& field) {
    const RuleId rule = add_answer(field, "values", "output " + field["name"].line());
    name_port(field, rule);
    field.allow_only({"name", "row", "col", "values"});
    blank_.outputs.push_back({read_port(field, blank_.outlets()), answers()});
    puzzle_.outputs.push_back(rule);
  }

  void read_editor(const Field& field) {
    puzzle_.text = add_rule(field, "text", "text");
    puzzle_.target = add_rule(field, "target", "target");
    puzzle_.rules.make_flat(puzzle_.text);
    if (!puzzle_.rules.name("text", puzzle_.text)) field.fail("a port has taken the name \"text\"");
    field.allow_only({"text", "target"});
    if (!puzzle_.has_goal) field.fail("an editor's target is a goal, but this puzzle has none");
    blank_.editor.emplace();
  }

  void read_screen(const Field& field) {
    puzzle_.picture = add_answer(field, "target", "picture");
    puzzle_.rules.make_flat(puzzle_.picture);
    field.allow_only({"name", "row", "col", "width", "height", "target"});
    blank_.screen = {read_port(field, blank_.outlets()), read_size(field), answers()};
  }

  Game read_game_of(const Field& field) {
    return read_game(field, blank_, puzzle_.rules,
                     [&](const Field& object, const std::string& name, const std::string& stream) {
                       return add_rule(object, name, stream);
                     });
  }

  void read_names(const Field& names) {
    for (const auto& [name, field] : names.members()) {
      if (puzzle_.rules.name(name, add_rule(names, name, "let " + name))) continue;
      problems_.add(field.name_problem(
          "a port, the editor's text, or a game's frame or variable has this name"));
    }
  }

  void read_functions(const Field& functions) {
    for (const auto& [signature, field] : functions.members()) {
      try {
        puzzle_.rules.add_function(field.key(), read_rule(signature),
                                   source_of(functions, signature));
      } catch (const Problem& problem) {
        problems_.add(field.name_problem(problem.message));
      }
    }
  }

  template <typename Ports>
  static std::size_t index_of(const std::string& name, const Ports& ports, const Field& blamed) {
    Names names;
    for (const auto& each : ports) {
      if (each.port.name == name) return names.size();
      names.push_back(each.port.name);
    }
    throw blamed.name_problem(
        concat("there is no such port as ", quote(name), did_you_mean(name, names)));
  }

  void read_fixed_case(const Field& field) {
    if (puzzle_.fixed_cases.size() == kDefaultCases) {
      field.fail(
          concat("a win takes ", kDefaultCases, " cases, so this one would never be judged"));
    }
    field.allow_only(blank_.editor ? Names{"inputs", "outputs", "text", "target"}
                                   : Names{"inputs", "outputs"});
    FixedCase fixed;
    const auto give_ports = [&](const std::string& key, const auto& ports, const auto& rules) {
      const std::optional<Field> group = field.find(key);
      if (!group) return;
      for (const auto& [name, values] : group->members()) {
        fixed.push_back({rules[index_of(name, ports, values)], read_values(values)});
      }
    };
    const auto give_text = [&](const std::string& key, RuleId rule) {
      const std::optional<Field> lines = field.find(key);
      const Text text = lines ? decode_utf8(lines->lines()) : Text();
      if (lines) fixed.push_back({rule, Values(text.begin(), text.end())});
    };
    give_ports("inputs", blank_.inputs, puzzle_.inputs);
    give_ports("outputs", blank_.outputs, puzzle_.outputs);
    give_text("text", puzzle_.text);
    give_text("target", puzzle_.target);
    for (RuleId rule : unwritten_) {
      if (std::any_of(fixed.begin(), fixed.end(), [&](const Given& g) { return g.rule == rule; })) {
        continue;
      }
      field.fail(concat("neither this case nor a rule gives ", puzzle_.rules[rule].key));
    }
    puzzle_.fixed_cases.push_back(std::move(fixed));
  }

  const Field& root_;
  Puzzle& puzzle_;
  Case& blank_;
  Problems& problems_;
  std::vector<RuleId> unwritten_;  // Rules that every fixed case must stand in for.
};

}  // namespace

void read_task(const Field& root, Puzzle& puzzle, Problems& problems) {
  TaskReader(root, puzzle, problems).read();
}

}  // namespace asm_blox
