#pragma once

#include <string>
#include <string_view>

// Capitals by ICU. `language` is a code such as "tr" or "pt_BR"; "" gives the rules that most
// languages share. Text in a script with no capitals stays as it is.
namespace cardtree {

/// With its first letter as a capital: "Élan" for "élan", "¿Qué?" for "¿qué?", and in Turkish "İyi"
/// for "iyi". Text that starts with a number or a sign stays as it is.
std::string with_capital(std::string_view text, const std::string& language = {});
/// "Gain" becomes "gain". "HP" and "X" stay, since no small letter follows their first.
std::string without_capital(std::string_view text, const std::string& language);

}  // namespace cardtree
