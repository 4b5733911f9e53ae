greet :: String -> String
greet name = "Hello, " ++ name ++ "!"
