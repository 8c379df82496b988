#include <fmt/core.h>

#include <algorithm>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/cli/view_schemas.hpp"
#include "core/base/diagnostic.hpp"
#include "core/base/files.hpp"
#include "core/base/json_reader.hpp"
#include "core/content/data.hpp"
#include "core/output/write_diagnostics.hpp"
#include "core/text/check_texts.hpp"
#include "core/text/messages.hpp"
#include "core/translate/update.hpp"

namespace cardtree::app {
namespace {

struct TranslateOptions {
  std::filesystem::path folder{};
  std::vector<std::filesystem::path> packs{};
  std::string lang{};
  std::filesystem::path out{};
  bool check = false;
  bool json = false;

  void describe(Flags& flags) {
    flags.add("DIR", folder, "The pack to translate").required();
    flags.add("--lang", lang, "The language, such as de or pt_BR").shown_as("CODE").required();
    flags
        .add("--out", out, "The PO file (default: the pack's own for the language, or DIR/CODE.po)")
        .shown_as("FILE");
    flags.add("--pack", packs, "Load this pack first; may be repeated").shown_as("DIR");
    flags.add("--check", check, "Write nothing; list what is not done, and fail if there is any");
    add_json_flag(flags, json);
  }
};

bool is_one_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

/// One run of the command.
class Translation {
 public:
  Translation(const TranslateOptions& options, Content content, const std::string& code)
      : options_(options),
        content_(std::move(content)),
        pack_(*content_.packs().back()),
        language_(content_, code),
        file_(options.out) {
    for (const text::Language::File& each : language_.files()) {
      if (own_ == nullptr && each.pack == &pack_ && each.file->language() == code) {
        own_ = each.file;
      }
    }
    if (file_.empty()) {
      file_ = options.folder / (own_ != nullptr ? own_->path().lexically_relative(pack_.folder)
                                                : std::filesystem::path{code + ".po"});
    }
  }

  Result<Exit> run() const {
    const Result<PoFile> earlier = read_earlier();
    if (!earlier) {
      return earlier.errors();
    }
    const translate::Update update = translate::update_messages(
        translate::make_catalog(content_, view_schemas(), language_.code()), *earlier,
        {.language = language_.code(), .project = pack_.id, .elsewhere = translated_elsewhere()});
    const std::string bytes = write_po(update.messages);
    if (const Result<void> written =
            options_.check ? Result<void>{} : write_atomically(file_, bytes);
        !written) {
      return written.errors();
    }
    // Places are given in the file as it is now.
    return summarise(update, faults_in(options_.check ? text_of(*earlier) : bytes));
  }

 private:
  [[nodiscard]] bool is_in_pack() const {
    std::error_code ignored;
    const std::filesystem::path within = std::filesystem::relative(file_, pack_.folder, ignored);
    return !within.empty() && *within.begin() != "..";
  }

  /// The work so far. A copy that is made outside the pack starts from the pack's own file.
  [[nodiscard]] Result<PoFile> read_earlier() const {
    if (std::error_code ignored; !std::filesystem::exists(file_, ignored)) {
      return own_ != nullptr && !is_in_pack() ? whole(*own_) : PoFile{};
    }
    const auto file = TranslationFile::read(file_);
    return file ? whole(**file) : file.errors();
  }

  /// Refuses a file from which an update would lose something.
  [[nodiscard]] Result<PoFile> whole(const TranslationFile& file) const {
    const PoFile& read = file.parsed();
    Diagnostics faults = read.faults;
    if (const std::string code = standard_code(read.field("Language"));
        !code.empty() && code != language_.code()) {
      faults.push_back({fmt::format("this file is for '{}', not '{}'", code, language_.code()),
                        read.header()->where,
                        fmt::format("use --lang {}, or name another file with --out", code)});
    }
    if (faults.empty()) {
      return read;
    }
    faults.push_back({fmt::format("{} is left as it was", display_name(file.path()))});
    return faults;
  }

  static std::string text_of(const PoFile& earlier) {
    const bool is_read = !earlier.messages.empty() && earlier.messages.front().where.file;
    return is_read ? "\xEF\xBB\xBF" + earlier.messages.front().where.file->text() : "";
  }

  [[nodiscard]] bool is_replaced(const TranslationFile& file) const {
    return is_one_file(file.path(), file_) || (&file == own_ && !is_in_pack());
  }

  [[nodiscard]] std::vector<const PoMessage*> translated_elsewhere() const {
    std::vector<const PoMessage*> messages;
    for (const text::Language::File& each : language_.files()) {
      for (const PoMessage& message : each.file->parsed().messages) {
        if (message.is_done() && !is_replaced(*each.file)) {
          messages.push_back(&message);
        }
      }
    }
    return messages;
  }

  /// Checks these bytes as the pack's file for the language, wherever they are kept.
  [[nodiscard]] Diagnostics faults_in(const std::string& bytes) const {
    // The copy's definitions and lists still point into the original, which outlives it.
    auto data = std::make_shared<Content::Data>(content_.data());
    auto& files = data->packs.back().translations;
    std::erase_if(files, [this](const auto& file) { return is_replaced(*file); });
    files.insert(files.begin(), std::make_shared<const TranslationFile>(file_, bytes));
    Diagnostics faults = text::check_translation(Content{data}, language_.code());
    std::erase_if(faults, [this](const Diagnostic& fault) {
      return fault.where.file->name() != display_name(file_);
    });
    return in_file_order(std::move(faults));
  }

  [[nodiscard]] Exit summarise(const translate::Update& update, const Diagnostics& faults) const {
    int done = 0;
    int fuzzy = 0;
    int obsolete = 0;
    Json missing = Json::array();
    for (const PoMessage& message : std::span{update.messages}.subspan(1)) {
      if (message.is_obsolete) {
        ++obsolete;
      } else if (message.is_done()) {
        ++done;
      } else {
        fuzzy += message.is_fuzzy ? 1 : 0;
        missing.push(Json::object({{"context", message.context},
                                   {"source", message.source},
                                   {"fuzzy", message.is_fuzzy}}));
      }
    }
    const int total = done + static_cast<int>(missing.items().size());
    report(faults);
    if (options_.json) {
      print_json(Json::object({{"language", language_.code()},
                               {"file", display_name(file_)},
                               {"total", total},
                               {"translated", done},
                               {"fuzzy", fuzzy},
                               {"obsolete", obsolete},
                               {"elsewhere", update.elsewhere},
                               {"missing", missing},
                               {"faults", diagnostics_json(faults)}}));
    } else {
      print(options_.check ? listed(missing) : "");
      print(fmt::format(
          "{}: {} of {} translated ({}%), {} fuzzy, {} obsolete{}{}\n", display_name(file_), done,
          total, total == 0 ? 100 : 100 * done / total, fuzzy, obsolete,
          faults.empty() ? "" : fmt::format(", {} to mend", faults.size()),
          update.elsewhere == 0 ? ""
                                : fmt::format("; {} more are in other files", update.elsewhere)));
    }
    return options_.check && (done < total || !faults.empty()) ? Exit::failure : Exit::success;
  }

  static std::string listed(const Json& missing) {
    std::string lines;
    for (const Json& each : missing.items()) {
      lines += fmt::format("{} {} {}\n", each["fuzzy"] == Json{true} ? "fuzzy" : "untranslated",
                           to_string(each["context"]), to_string(each["source"]));
    }
    return lines;
  }

  const TranslateOptions& options_;
  Content content_;
  const Pack& pack_;
  text::Language language_;
  std::filesystem::path file_;
  /// The pack's file for exactly this language; null if it has none.
  const TranslationFile* own_ = nullptr;
};

Result<Exit> run_translate(const TranslateOptions& options) {
  const std::string code = standard_code(options.lang);
  if (code.empty()) {
    return wrong_usage("--lang takes a language's code, such as de or pt_BR");
  }
  if (!options.out.empty() && !has_po_name(display_name(options.out))) {
    return wrong_usage("--out takes a file whose name ends in .po");
  }
  std::vector<std::filesystem::path> folders = options.packs;
  folders.push_back(options.folder);
  Result<Content> content = load_packs(folders);
  if (!content) {
    return content.errors();
  }
  if (!is_one_file(content->packs().back()->folder, options.folder)) {
    return wrong_usage("the pack to translate must load after those of --pack");
  }
  return Translation{options, *std::move(content), code}.run();
}

}  // namespace

Subcommand translate_subcommand() {
  return make_subcommand<TranslateOptions>(
      "translate", "Write or update a pack's PO file for a language",
      {"cardtree translate my_pack --lang de", "cardtree translate my_pack --lang pt_BR --check"},
      run_translate);
}

}  // namespace cardtree::app
