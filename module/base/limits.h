// Every limit of the game. The table at the end feeds Lisp and the manual.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace asm_blox {

inline constexpr int kMaxValue = 999;
inline constexpr int kStackDepth = 4;
inline constexpr int kTypedLines = 11;
inline constexpr int kTypedColumns = 19;
inline constexpr int kCellLines = 12;
inline constexpr int kCellColumns = 20;
inline constexpr int kModuleSize = 999;
inline constexpr int kEditorLength = 998;
inline constexpr int kPortValues = 100'000;
inline constexpr int kScreenWidth = 40;
inline constexpr int kScreenHeight = 24;
inline constexpr int kFileBytes = 1 << 20;
inline constexpr int kPuzzleNameLength = 40;
inline constexpr int kPortNameLength = 4;
inline constexpr int kProseLength = 10'000;
inline constexpr int kRuleDepth = 100;
inline constexpr int kRuleLocals = 100;
inline constexpr int kRuleSteps = 4'000'000;
inline constexpr int kTableSteps = 20'000'000;
inline constexpr int kRuleItems = 1 << 18;
inline constexpr int kDraws = 10'000;
inline constexpr int kCheckedSeeds = 1000;
inline constexpr int kJobs = 256;
inline constexpr int kTimelineColumns = 1000;
inline constexpr int kDefaultCases = 100;
inline constexpr int kDefaultTicks = 100'000;
// The largest fixnum of a 64-bit Emacs. The sum of two still fits 64 bits.
inline constexpr std::int64_t kMaxCount = (std::int64_t{1} << 61) - 1;

struct Limit {
  std::string_view name;
  std::int64_t value;
  std::string_view summary;
};

inline constexpr auto kLimits = std::to_array<Limit>({
    {"value", kMaxValue, "The greatest value; its negative is the least"},
    {"stack-depth", kStackDepth, "Values on the stack of a code cell"},
    {"typed-lines", kTypedLines, "Lines that you can type in a cell"},
    {"typed-columns", kTypedColumns, "Characters that you can type in a line"},
    {"cell-lines", kCellLines, "Lines of a cell from a file; this bounds nesting too"},
    {"cell-columns", kCellColumns, "Characters in a line of a cell from a file"},
    {"module-size", kModuleSize, "Values in a stack or heap module"},
    {"editor-length", kEditorLength, "Characters in the text of an editor puzzle"},
    {"port-values", kPortValues, "Values of one input or output in a case"},
    {"screen-width", kScreenWidth, "Pixels across a screen or a scene"},
    {"screen-height", kScreenHeight, "Pixels down a screen or a scene"},
    {"file-bytes", kFileBytes, "Bytes in a board or puzzle file"},
    {"puzzle-name-length", kPuzzleNameLength, "Characters in the name of a puzzle"},
    {"port-name-length", kPortNameLength, "Characters in the name of a puzzle's port"},
    {"prose-length", kProseLength, "Characters in a puzzle's description, or in a hint"},
    {"rule-depth", kRuleDepth, "Nesting of a rule with the names that it uses, and of a list"},
    {"rule-locals", kRuleLocals, "Local names of a rule that are in use at once"},
    {"rule-steps", kRuleSteps, "Steps of all rules for one case, redraws included"},
    {"table-steps", kTableSteps, "Steps of the rules that are worked out once for a puzzle"},
    {"rule-items", kRuleItems, "List items that all rules may hold at once"},
    {"draws", kDraws, "Draws of a case, or of an item, until it meets its condition"},
    {"checked-seeds", kCheckedSeeds, "Seeds that the check of a puzzle file tries"},
    {"jobs", kJobs, "Threads of one verification"},
    {"timeline-columns", kTimelineColumns, "Stretches in the timeline of a profile"},
    {"default-cases", kDefaultCases, "Cases of a standard verification"},
    {"default-ticks", kDefaultTicks, "Ticks for each case of a standard verification"},
    {"count", kMaxCount, "The greatest seed, number of cases or number of ticks"},
});

}  // namespace asm_blox
