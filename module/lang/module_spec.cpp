#include "lang/module_spec.h"

#include <algorithm>
#include <cstddef>

#include "lang/compiler.h"

namespace asm_blox {
namespace {

std::string_view name_in(Spelling spelling, const auto& row) {
  return spelling == Spelling::kForm ? row.name : row.yaml_name;
}

// The row of `table` that is called `name`, or null.
template <typename Table>
auto look_up(const Table& table, Spelling spelling, std::string_view name) {
  const auto row = std::find_if(table.begin(), table.end(),
                                [&](const auto& each) { return name_in(spelling, each) == name; });
  return row != table.end() ? &*row : nullptr;
}

Names spelled_names(Spelling spelling, const auto& table) {
  Names names;
  for (const auto& row : table) names.emplace_back(name_in(spelling, row));
  return names;
}

// A string, as the list of its characters' codes.
Form codes_of(TextView string, Span span) {
  Form list{Form::Kind::kList, span};
  for (char32_t c : string) {
    list.items.push_back({Form::Kind::kNumber, span, "", static_cast<Value>(c)});
  }
  return list;
}

class ModuleBuilder {
 public:
  ModuleBuilder(Source& source, Spelling spelling, const ModuleInfo& info, Span kind_span)
      : source_(source), spelling_(spelling), info_(info), spec_{info.kind, kind_span} {}

  ModuleSpec build(const std::vector<Setting>& settings) && {
    for (auto setting = settings.begin(); setting != settings.end(); ++setting) {
      const bool repeated = std::any_of(setting + 1, settings.end(), [&](const Setting& later) {
        return later.name == setting->name;
      });
      apply(*setting, repeated);
    }
    if (has(Key::kInputs)) {
      std::erase_if(spec_.ports,
                    [](const ModulePort& port) { return port.key->key == Key::kInput; });
    }
    if (settings.empty()) {
      source_.error(spec_.kind_span, concat("This module has no keys; add some, such as ",
                                            usage(info_.keys.front())));
    } else if (first_error(source_.diagnostics) == nullptr) {
      check_whole();
    }
    return std::move(spec_);
  }

 private:
  std::string usage(const KeyInfo& key) const { return usage_of(key, spelling_); }

  bool has(Key key) const {
    return std::any_of(spec_.ports.begin(), spec_.ports.end(),
                       [key](const ModulePort& port) { return port.key->key == key; });
  }

  void apply(const Setting& setting, bool repeated) {
    const KeyInfo* key = look_up(info_.keys, spelling_, setting.name);
    if (key == nullptr) return ignore(setting);
    source_.highlight(setting.span, HighlightKind::kKey);
    if (!setting.value) {
      source_.error(setting.span,
                    concat(quote(setting.name), " has no value; write ", usage(*key)));
    } else if (!repeated) {
      const Form& value = *setting.value;
      const bool spells_numbers = key->role == KeyRole::kNumbers && value.string;
      apply_value(*key, spells_numbers ? codes_of(*value.string, value.span) : value);
    }
  }

  void ignore(const Setting& unknown) {
    const Names keys = spelled_names(spelling_, info_.keys);
    const std::string name = quote(unknown.name);
    if (!unknown.value && spelling_ == Spelling::kForm) {
      source_.error(unknown.span, concat("A ", info_.name, " has no key ", name,
                                         suggest_or_list(unknown.name, keys)));
    } else {
      source_.warn(unknown.span, concat("A ", info_.name, " ignores the unknown key ", name,
                                        did_you_mean(unknown.name, keys)));
    }
  }

  void apply_value(const KeyInfo& key, const Form& value) {
    const bool wants_list = key.role == KeyRole::kReadsSeveral || key.role == KeyRole::kNumbers;
    if (wants_list != (value.kind == Form::Kind::kList)) {
      reject(key, value, wants_list ? "a list" : "a single value");
      return;
    }
    if (key.role == KeyRole::kNumbers) data_span_ = value.span;
    for (const Form& item : wants_list ? std::span(value.items) : std::span(&value, 1)) {
      if (key.role == KeyRole::kSize) {
        spec_.size = number_in(key, item, 1, kModuleSize);
      } else if (key.role == KeyRole::kNumbers) {
        spec_.data.push_back(number_in(key, item, -kMaxValue, kMaxValue));
      } else if (item.kind != Form::Kind::kWord) {
        reject(key, item, "a direction");
      } else if (const auto direction =
                     compile_direction(source_, item.span, lower_case(item.word))) {
        spec_.ports.push_back({&key, *direction, item.span});
      }
    }
  }

  Value number_in(const KeyInfo& key, const Form& form, Value least, Value most) {
    if (form.kind != Form::Kind::kNumber || form.number < least || form.number > most) {
      reject(key, form, concat("a number from ", least, " to ", most));
    }
    return form.number;
  }

  void reject(const KeyInfo& key, const Form& form, std::string_view wanted) {
    if (form.kind == Form::Kind::kInvalid) return;
    source_.error(form.span, concat("Expected ", wanted, "; write ", usage(key)));
  }

  void check_whole() {
    if (info_.kind == ModuleKind::kStack) {
      if (!has(Key::kInputs)) require(Key::kInput);
      require(Key::kOutput);
    }
    if (std::ssize(spec_.data) > spec_.size) {
      source_.error(data_span_, concat(count_of(std::ssize(spec_.data), "element"),
                                       " do not fit a heap of size ", spec_.size));
    }
    for (auto port = spec_.ports.begin(); port != spec_.ports.end(); ++port) {
      const auto rival = std::find_if(spec_.ports.begin(), port, [&](const ModulePort& other) {
        return other.direction == port->direction && other.shows() == port->shows() &&
               other.key != port->key;
      });
      if (rival == port) continue;
      source_.error(port->span, concat(name_in(spelling_, *rival->key), " already ",
                                       port->shows() ? "shows toward " : "reads from ",
                                       name_of(port->direction), "; choose another direction"));
    }
  }

  void require(Key key) {
    for (const KeyInfo& row : info_.keys) {
      if (row.key != key || has(key)) continue;
      source_.error(spec_.kind_span, concat("A ", info_.name, " needs ", usage(row)));
    }
  }

  Source& source_;
  Spelling spelling_;
  const ModuleInfo& info_;
  ModuleSpec spec_;
  Span data_span_;
};

}  // namespace

std::string usage_of(const KeyInfo& key, Spelling spelling) {
  constexpr std::array<std::string_view, 5> kInForm = {"DIR", "(DIR ...)", "DIR", "N", "[N ...]"};
  constexpr std::array<std::string_view, 5> kInYaml = {"DIR", "[DIR, ...]", "DIR", "N", "[N, ...]"};
  const auto role = static_cast<std::size_t>(key.role);
  return spelling == Spelling::kForm ? concat(key.name, " ", kInForm[role])
                                     : concat(key.yaml_name, ": ", kInYaml[role]);
}

std::optional<ModuleSpec> build_module(Source& source, Spelling spelling, const Form& kind,
                                       const std::vector<Setting>& settings) {
  const ModuleInfo* info = look_up(kModules, spelling, kind.word);
  if (info == nullptr) {
    source.error(kind.span, concat("Unknown kind of module ", quote(source.spelling(kind.span)),
                                   suggest_or_list(kind.word, spelled_names(spelling, kModules))));
    return std::nullopt;
  }
  source.highlight(kind.span, HighlightKind::kModule);
  return ModuleBuilder(source, spelling, *info, kind.span).build(settings);
}

std::optional<ModuleSpec> compile_module_form(Source& source) {
  const Form form = read_module(source);
  const std::vector<Form>& items = form.items;
  if (items.size() < 2 || items.front().word != "module") {
    source.error(items.front().span, concat("Write (module KIND :key value ...), where KIND is ",
                                            enumerate(names_in(kModules), "or")));
    return std::nullopt;
  }
  source.highlight(items.front().span, HighlightKind::kModule);
  std::vector<Setting> settings;
  for (std::size_t at = 2; at < items.size(); ++at) {
    Setting setting{lower_case(source.spelling(items[at].span)), items[at].span, std::nullopt};
    if (at + 1 < items.size() && !items[at + 1].word.starts_with(':')) setting.value = items[++at];
    settings.push_back(std::move(setting));
  }
  return build_module(source, Spelling::kForm, items[1], settings);
}

}  // namespace asm_blox
