// Precompiled, this saves time for a submission that includes it anyway.
#include <iostream>
