{-# LANGUAGE FlexibleInstances, MultiParamTypeClasses, TypeFamilies, TypeOperators, UndecidableInstances #-}
{-# OPTIONS_GHC -w #-}
-- | Calls a suite's specific checks, and reports what they say.
module TestedChecks (checkValue, checkException) where

import Control.Exception (SomeException, evaluate)
import Data.List (intercalate)
import EvaluationUtils
import Tested (quote, report)

-- | An action is run first, unless the check asks for the action itself.
class Feeds given wanted where
  feed :: given -> IO wanted

instance a ~ b => Feeds a b where feed = return
instance {-# INCOHERENT #-} a ~ b => Feeds (IO a) b where feed = id
instance {-# INCOHERENT #-} a ~ b => Feeds (IO a) (IO b) where feed = return

checkValue :: Feeds given wanted => (wanted -> EvaluationResult) -> given -> IO ()
checkValue check given = feed given >>= send "return" . check

checkException :: (Maybe SomeException -> EvaluationResult) -> Maybe SomeException -> IO ()
checkException check = send "exception" . check

send :: String -> EvaluationResult -> IO ()
send channel (EvaluationResult accepted expected actual notes expectedValue actualValue) = do
  _ <- evaluate (length line)
  report line
  where
    line = object [("event", text "check"), ("channel", text channel), ("result", verdict)]
    verdict = object
      [ ("result", if accepted then "true" else "false")
      , ("readable_expected", optional expected), ("readable_actual", optional actual)
      , ("dsl_expected", optional expectedValue), ("dsl_actual", optional actualValue)
      , ("messages", "[" ++ intercalate "," (map note notes) ++ "]") ]
    note (Message body kind reader) = object [("description", text body), ("format", text kind), ("permission", optional reader)]
    object fields = "{" ++ intercalate "," [quote key (':' : json) | (key, json) <- fields] ++ "}"
    optional = maybe "null" text
    text string = quote string ""
