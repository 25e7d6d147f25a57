// Module cells in the YAML spelling of old save files.
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cstddef>

#include "lang/module_spec.h"

namespace asm_blox {
namespace {

constexpr std::string_view kCodeStartsWithParenthesis =
    R"(Code starts with "(", as in (const 1), and a comment with ";")";

class YamlModule {
 public:
  explicit YamlModule(Source& source) : source_(source), bytes_(encode_utf8(source.text)) {}

  std::optional<ModuleSpec> compile() {
    try {
      const YAML::Node root = YAML::Load(bytes_);
      if (root.IsMap()) return compile_mapping(root);
      source_.error(source_.first_line(), std::string(kCodeStartsWithParenthesis));
    } catch (const YAML::Exception& failure) {
      source_.error(span_at(failure.mark, 1),
                    concat(kCodeStartsWithParenthesis, "; as YAML this has ", quote(failure.msg)));
    }
    return std::nullopt;
  }

 private:
  // The marks of yaml-cpp count bytes, and may lie past the end.
  Span span_at(const YAML::Mark& mark, std::size_t length) const {
    const auto byte = static_cast<std::size_t>(std::max(mark.pos, 0));
    const std::size_t size = source_.text.size();
    const std::size_t start = std::min(decode_utf8(bytes_.substr(0, byte)).size(), size - 1);
    return {start, std::min(start + std::max<std::size_t>(length, 1), size)};
  }

  Form to_atom(const YAML::Node& node) const {
    const Text text = decode_utf8(node.Scalar());
    const bool quoted = node.Tag() == "!";
    const Span span = span_at(node.Mark(), text.size() + (quoted ? 2 : 0));
    const std::optional<Value> number = parse_number(text);
    Form atom{number ? Form::Kind::kNumber : Form::Kind::kWord, span, node.Scalar(),
              number.value_or(0)};
    if (node.IsScalar() && (quoted || !number)) atom.string = text;
    return atom;
  }

  // Goes one level down only, since an alias can make a sequence hold itself.
  std::optional<Form> to_value(const YAML::Node& node) const {
    if (node.IsNull()) return std::nullopt;
    if (!node.IsSequence()) return to_atom(node);
    Form list{Form::Kind::kList, span_at(node.Mark(), 1)};
    for (const YAML::Node& item : node) list.items.push_back(to_atom(item));
    return list;
  }

  std::vector<Setting> settings_of(const YAML::Node& spec) const {
    std::vector<Setting> settings;
    if (!spec.IsMap()) return settings;
    for (const auto& entry : spec) {
      const Form key = to_atom(entry.first);
      settings.push_back({key.word, key.span, to_value(entry.second)});
    }
    return settings;
  }

  std::optional<ModuleSpec> compile_mapping(const YAML::Node& root) {
    std::optional<Form> version;
    std::optional<Form> kind;
    std::vector<Setting> settings;
    for (const auto& entry : root) {
      const Form key = to_atom(entry.first);
      if (key.word == "apiVersion") {
        version = to_value(entry.second);
      } else if (key.word == "kind") {
        kind = to_value(entry.second);
      } else if (key.word == "spec") {
        settings = settings_of(entry.second);
      } else {
        source_.warn(key.span, concat("The unknown key ", quote(key.word), " is ignored",
                                      suggest_or_list(key.word, {"apiVersion", "kind", "spec"})));
        continue;
      }
      source_.highlight(key.span, HighlightKind::kKey);
    }
    if (!version || !kind) {
      source_.error(
          source_.first_line(),
          concat(kCodeStartsWithParenthesis, "; a module in YAML needs apiVersion, kind and spec"));
      return std::nullopt;
    }
    if (version->word != "v1")
      source_.error(version->span, "Unknown version; write apiVersion: v1");
    return build_module(source_, Spelling::kYaml, *kind, settings);
  }

  Source& source_;
  std::string bytes_;
};

}  // namespace

std::optional<ModuleSpec> compile_module_yaml(Source& source) {
  return YamlModule(source).compile();
}

}  // namespace asm_blox
