# Classifies addresses with GetFunctionFromIP, which denies that an IL stub is managed code.
s/CALL(GetFunctionFromIP3, info, ip, &function, &rejit)/((void)rejit, CALL(GetFunctionFromIP, info, ip, \&function))/
