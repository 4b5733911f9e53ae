-- | What a suite's specific checks give back.
module EvaluationUtils where

data EvaluationResult = EvaluationResult
  { result :: Bool
  , readableExpected, readableActual :: Maybe String
  , messages :: [Message]
  , dslExpected, dslActual :: Maybe String
  } deriving Show

data Message = Message {description, format :: String, permission :: Maybe String} deriving Show

-- | A rejection without any text, to be updated field by field.
evaluationResult :: EvaluationResult
evaluationResult = EvaluationResult False Nothing Nothing [] Nothing Nothing

-- | Plain text that everyone may read.
message :: String -> Message
message text = Message text "text" Nothing
