#ifndef voxclass_report_Styles_h
#define voxclass_report_Styles_h

#include "voxclass/Model.h"

namespace voxclass
{
using Styles = std::map<Label, ClassStyle>;

/** The user's name, else such as "Class 3". */
std::string
ClassName(Label label, const ClassStyle & style);

/** Gives `styles` the names and colours that `winning` has. */
void
OverrideStyles(Styles & styles, const Styles & winning);

/** A name and a colour for every class: those of the colour table, else the model's, else the defaults. */
Styles
FinalStyles(const Model & model, const Styles & colourTable);
} // namespace voxclass

#endif
